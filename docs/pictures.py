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
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
FRAME = """<style>{stylesheet}</style>
<body style="background:{background};color:{foreground};margin:0;padding:8px 20px;width:max-content"><pre>{code}"""


def main() -> None:
    texts = [Text("poem.ro", wsdapps.translate(STANZA).sentences, STANZA)]
    console = Console(file=io.StringIO(), record=True, width=56)
    show(texts, console, Layout())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 330, "height": 290}, device_scale_factor=2)
        page.set_content(console.export_html(theme=DIMMED_MONOKAI, code_format=FRAME))
        page.locator("body").screenshot(path=DOCS / "terminal.png")
        with Path(folder, "poem.html").open("w", encoding="utf-8") as file:
            write_html(texts, file, Layout())
        page = browser.new_page(viewport={"width": 980, "height": 560})
        page.goto(Path(file.name).as_uri())
        page.wait_for_selector("nav")  # it shows once the script is ready
        page.locator("main b").first.click()
        page.screenshot(path=DOCS / "page.png")


if __name__ == "__main__":
    main()
