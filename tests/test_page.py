"""The reading page, in a real browser."""

import shutil

import pytest
from conftest import CORPORA, output
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    problems = []

    def open_page(*arguments, **settings):
        output(*arguments, "--format", "html", "--output", tmp_path / "page.html")
        page = browser.new_context(offline=True, **settings).new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url.endswith("page.html") or problems.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    assert not problems


def test_hover_and_keyboard_show_the_meaning(visit):
    page = visit("translate", "--text", "Copiii citesc zgrumbalotul.")
    page.hover("text=Copiii")
    card = page.inner_text("#card")
    assert all(
        part in card
        for part in ("copil → child", "a young person of either sex", "child#n#1", "confidence", "ALTERNATIVES")
    )
    assert page.locator("#card [lang=ro]").count() == 1
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert "citi → read" in page.inner_text("#card")
    page.keyboard.press("Escape")
    assert page.is_hidden("#card")
    assert page.inner_text("button.unknown b") == "zgrumbalotul"


def test_a_phone_in_dark_mode(visit):
    page = visit(
        "translate", CORPORA / "poem.ro", viewport={"width": 340, "height": 640}, has_touch=True, color_scheme="dark"
    )
    page.tap("text=Luna")
    assert "lună → moon" in page.inner_text("#card")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 24, 26)"


def test_text_never_becomes_markup(visit):
    page = visit(
        "disambiguate",
        "--text",
        "A dog </script><img src=x onerror=alert(1)> don't' onfocus='x https://a.b/'onfocus='x barked.",
    )
    assert page.locator("img, [onfocus]").count() == 0
    page.click("text=barked")
    assert "bark#v#" in page.inner_text("#card")
