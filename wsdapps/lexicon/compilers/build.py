"""Compiles everything that the package reads at run time. The build hook runs this module."""

import gc
import shutil
from importlib.metadata import distribution
from pathlib import Path

from wsdapps.lexicon.compilers import princeton, rowordnet
from wsdapps.lexicon.compilers.romanian import Learned, compile_romanian
from wsdapps.lexicon.compilers.wordnet import compile_wordnet
from wsdapps.lexicon.tables import DATA
from wsdapps.lexicon.wordnet import Wordnet


def build(folder: Path) -> None:
    gc.disable()  # millions of small objects and no cycles: collecting would double the time
    shutil.rmtree(folder, ignore_errors=True)
    compile_wordnet(princeton.read_princeton(princeton.packaged_folder()), folder / "wordnet")
    synsets = rowordnet.read_rowordnet(rowordnet.packaged_file())
    compile_romanian(synsets, Learned.read(), Wordnet(folder / "wordnet"), folder)
    shutil.copy(princeton.packaged_folder() / "LICENSE", folder / "LICENSE.wordnet")
    for name in ("rowordnet", "simplemma", "lemminflect"):
        licence = next(file for file in distribution(name).files or () if file.name.startswith("LICENSE"))
        shutil.copy(licence.locate(), folder / f"LICENSE.{name}")


if __name__ == "__main__":
    build(DATA)
