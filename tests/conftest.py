import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import wsdapps

ROOT = Path(__file__).parent.parent
CORPORA = ROOT / "corpora"
PUBLISHED = ["first", "lesk", "lesk-simple", "lesk-extended", "cvi", "chad"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "fuzz", deadline=None, max_examples=60_000, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

translator = cache(wsdapps.Translator)
disambiguator = cache(wsdapps.Disambiguator)
checker = cache(wsdapps.EntailmentChecker)


def word(document, text):
    return next(found for found in document.words if found.text == text)


def glosses(text, method="context"):
    return [found.gloss for found in translator(method)(text).words if found.gloss]


def command_line(*arguments):
    return [sys.executable, "-m", "wsdapps", *map(str, arguments)]


def run(*arguments, input=b"", **options):
    """The real command, in a process of its own."""
    done = subprocess.run(command_line(*arguments), input=input, capture_output=True, timeout=600, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def error(*arguments, **options):
    """The one line that a failing command prints."""
    done = run(*arguments, **options)
    assert done.returncode in (1, 2)
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line


@pytest.fixture
def poem():
    return (CORPORA / "poem.ro").read_text(encoding="utf-8")
