"""The sentence-pair model: its graph, and where its files come from."""

import json
import os
import socket
from pathlib import Path

import numpy as np
import pytest
from conftest import CORPORA, checker, error

import wsdapps
from wsdapps.models.hub import model_files
from wsdapps.models.pair_model import DEFAULT_MODEL, FILES, REVISION

PAIR = CORPORA / "t.txt", CORPORA / "h.txt"


@pytest.mark.parametrize(
    ("text", "hypothesis", "logits"),
    json.loads(Path(__file__).with_name("pair-model-logits.json").read_text()),
    ids=lambda value: str(value)[:20],
)
def test_the_graph_gives_the_logits_of_transformers(text, hypothesis, logits):
    """The file is written by training/verdicts/reference_logits.py. Int8 weights account for the difference."""
    np.testing.assert_allclose(checker().model.logits(text, hypothesis), logits, atol=0.25)


def model_in(folder, **changes):
    folder.mkdir(parents=True, exist_ok=True)
    config, *others = model_files(DEFAULT_MODEL, FILES, REVISION)
    (folder / config.name).write_text(json.dumps(json.loads(config.read_text()) | changes))
    for path in others:
        (folder / path.name).symlink_to(path)
    return folder


def test_a_model_folder_is_read_with_its_own_label_order(tmp_path):
    folder = model_in(tmp_path, id2label={"0": "CONTRADICTION", "1": "NEUTRAL", "2": "ENTAILMENT"})
    pair = "A man is playing a guitar.", "A man makes music."
    assert checker()(*pair).model == "entailment"
    assert wsdapps.entail(*pair, model=folder).model == "contradiction"


@pytest.mark.parametrize(
    "change",
    [
        {"pos_att_type": ["c2p"]},
        {"relative_attention": False},
        {"type_vocab_size": 2},
        {"max_relative_positions": 64},
        {"pooler_hidden_act": "tanh"},
        {"conv_kernel_size": 3},
    ],
    ids=str,
)
def test_a_config_that_the_graph_does_not_implement_is_refused(tmp_path, change):
    with pytest.raises(wsdapps.WsdappsError, match=f"{next(iter(change))} .* not implemented"):
        wsdapps.EntailmentChecker(model=model_in(tmp_path, **change))


def test_a_cached_model_opens_no_connection(monkeypatch):
    checker()
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    assert all(path.is_file() for path in model_files(DEFAULT_MODEL, FILES, REVISION))


def test_a_model_that_cannot_be_had_names_the_offline_method(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    assert "--method alignment" in error("entail", *PAIR, env=offline)
    assert "--method alignment" in error("entail", *PAIR, "--model", tmp_path)


@pytest.mark.parametrize("damaged", FILES)
def test_a_damaged_cache_is_named_with_the_remedy(tmp_path, damaged):
    cache = tmp_path / f"models--{DEFAULT_MODEL.replace('/', '--')}"
    folder, blob = model_in(cache / "snapshots" / REVISION), cache / ("0" * (64 if "safe" in damaged else 40))
    blob.write_text("{")
    (folder / damaged).unlink()
    (folder / damaged).symlink_to(blob)
    line = error("entail", *PAIR, env=os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"})
    assert str(cache) in line and "delete that folder" in line
