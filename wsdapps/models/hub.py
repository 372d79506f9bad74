"""Finds a model's files: in a folder, in Hugging Face's cache, or failing that on its hub."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from wsdapps.core.errors import WsdappsError


def model_files(name: str, files: Sequence[str], revision: str | None) -> list[Path]:
    """No connection is opened unless a file is missing."""
    if Path(name).is_dir():
        return [Path(name, file) for file in files]
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when the hub's client is imported
    try:
        paths = [_fetch(name, file, revision) for file in files]
    except Exception as error:  # the hub's client raises its own errors and those of its HTTP library
        cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
        raise WsdappsError(f"Cannot get the model {name} from Hugging Face ({cause}).") from error
    for path in paths:
        # The cache names a large file by its checksum. Damaged weights would still load, and give wrong verdicts.
        if re.fullmatch("[0-9a-f]{64}", checksum := path.resolve().name):
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
                    raise WsdappsError(
                        f"The model in {path.parents[2]} is damaged; delete that folder to fetch it again."
                    )
    return paths


def _fetch(name: str, file: str, revision: str | None) -> Path:
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(name, file, revision=revision), str):
        return Path(cached)
    # The download would retry for minutes without a network; this asks once.
    hub.get_hf_file_metadata(hub.hf_hub_url(name, file, revision=revision), timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    return Path(hub.hf_hub_download(name, file, revision=revision))
