"""Installs the peers, and runs any system in a process of its own."""

import math
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PEERS = HERE.parent / ".peers"
PACKAGES = ["nltk==3.10.*", "pywsd==1.3.*", "torch==2.13.0", "transformers"]
WSDAPPS = Path(sys.executable).with_name("wsdapps")
# Bytecode is cached, as in any installation.
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "PYTHONDONTWRITEBYTECODE": ""}

Command = list[str | Path]


class Finished(NamedTuple):
    output: str
    wall: float
    processor: float
    megabytes: int


def install_peers(data: Path) -> None:
    if not (PEERS / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "--quiet", *PACKAGES], check=True)
        with tarfile.open(data / "peers/nltk_data.tar.xz") as archive:
            archive.extractall(PEERS, filter="data")
        add = (
            "import sys, wn; wn.config.data_directory = sys.prefix + '/wn'; wn.add(sys.argv[1], progress_handler=None)"
        )
        subprocess.run([PEERS / "bin/python", "-c", add, data / "peers/wordnet-3.0.lmf.xml.xz"], check=True)
        (PEERS / "ready").touch()


def execute(command: Command, cores: int = 1) -> Finished:
    def pin() -> None:
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-cores:])

    began, environment = time.perf_counter(), os.environ | ENVIRONMENT
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, preexec_fn=pin) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Finished(output, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def library(system: str, path: Path, seconds: float = math.inf) -> Command:
    python = PEERS / "bin/python" if system.startswith(("nltk", "pywsd", "transformers")) else sys.executable
    return [python, HERE / "measure.py", system, path, str(seconds)]


def command(system: str, path: Path) -> Command | None:
    name, method, height = (*system.split(":"), "", "")[:3]
    if name not in ("disambiguate", "translate", "glosses", "entail") or method == "model":
        return None
    options = ["--pairs"] * (name == "entail") + [str(path), "--method", method] + ["--height", height] * bool(height)
    start = ["translate", "--glosses-only"] if name == "glosses" else [name]
    return [WSDAPPS, *start, *options, "--format", "jsonl", "--output", os.devnull]
