"""Compiles everything that the package reads at run time. The build hook calls this."""

import gc
import shutil
from importlib.metadata import distribution
from pathlib import Path

from wsdapps.lexicon import princeton, rowordnet
from wsdapps.lexicon.compile_romanian import Learned, compile_romanian
from wsdapps.lexicon.compile_wordnet import compile_wordnet


def build(folder: Path) -> None:
    gc.disable()  # millions of small objects and no cycles: collecting would double the time
    shutil.rmtree(folder, ignore_errors=True)
    compile_wordnet(princeton.read_princeton(princeton.packaged_folder()), folder / "wordnet")
    compile_romanian(rowordnet.read_rowordnet(rowordnet.packaged_file()), Learned.read(), folder / "romanian")
    shutil.copy(princeton.packaged_folder() / "LICENSE", folder / "LICENSE.wordnet")
    for name in ("rowordnet", "simplemma"):
        [licence] = (file for file in distribution(name).files or () if file.name == "LICENSE")
        shutil.copy(licence.locate(), folder / f"LICENSE.{name}")
