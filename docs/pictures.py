"""Makes the README's two pictures from real output. It needs the test extra and Chromium."""

import io
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import DIMMED_MONOKAI

import wsdapps
from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.page import write_html
from wsdapps.outputs.terminal import show

DOCS = Path(__file__).resolve().parent
STANZA = (DOCS.parent / "corpora/poem.ro").read_text(encoding="utf-8").split("\n\n")[1]
FRAME = "<style>{stylesheet}</style><body style='background:{background};color:{foreground};margin:20px'><pre>{code}"


def main() -> None:
    texts = [Text("poem.ro", wsdapps.translate(STANZA).sentences)]
    console = Console(file=io.StringIO(), record=True, width=56)
    show(texts, console, Layout())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 330, "height": 290}, device_scale_factor=2)
        page.set_content(console.export_html(theme=DIMMED_MONOKAI, code_format=FRAME))
        page.screenshot(path=DOCS / "terminal.png")
        with Path(folder, "poem.html").open("w", encoding="utf-8") as file:
            write_html(texts, file, Layout())
        page = browser.new_page(viewport={"width": 980, "height": 520})
        page.goto(Path(file.name).as_uri())
        page.hover("text=Broasca")
        page.screenshot(path=DOCS / "page.png")


if __name__ == "__main__":
    main()
