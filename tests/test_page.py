"""The reading page, in real browsers. No test depends on which gloss a word gets."""

import io
import re
import shutil
from importlib.metadata import version

import pytest
from conftest import disambiguator, translator
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright
from samples import COPIILOR, glossed, rendered, retold

from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.page import write_html

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET_FIREFOX = {"network.dns.disabled": True, "network.connectivity-service.enabled": False}
DESKTOP, TABLET, PHONE = ({"width": width, "height": height} for width, height in ((1280, 720), (900, 700), (375, 667)))
POEM = "Îmi aduc\naminte de tine, într-un sat,\n    și s-a dus zgrumbalotul.\n\nCopiii citesc cărțile. Mama doarme."
PROSE = "Bunica a cumpărat legume de la piață, iar copiii citesc.\n\n" * 30
VEILED = "rgba(0, 0, 0, 0)"


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, playwright):
    if not (path := {"chromium": CHROMIUM, "firefox": FIREFOX}[request.param]):
        pytest.skip(f"needs {request.param} on the PATH")
    if request.param == "chromium":
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
    else:
        launched = playwright.firefox.launch(
            channel="moz-firefox", executable_path=path, firefox_user_prefs=QUIET_FIREFOX
        )
        if version("playwright").split(".")[:2] != ["1", "62"]:
            launched.close()
            pytest.skip("other releases of Playwright send commands that Firefox ESR lacks")
    yield launched
    launched.close()


@pytest.fixture
def chromium_only(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright cannot do this in Firefox")


@pytest.fixture
def visit(browser, tmp_path):
    problems, contexts = [], []

    def open_page(document, viewport=DESKTOP, layout=Layout(), beside=None, **settings):  # noqa: B008
        document = glossed(document) if isinstance(document, str) else document
        path = tmp_path / f"page{len(contexts)}.html"
        path.write_text(rendered("html", document, layout), encoding="utf-8")
        contexts.append(beside.context if beside else browser.new_context(viewport=viewport, **settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or problems.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector("nav" if settings.get("java_script_enabled", True) else "main")
        return page

    yield open_page
    for context in set(contexts):
        context.close()
    assert not problems


def word(page, text):
    return page.locator(f"main b:text-is('{text}')").first


def gloss(page, text):
    return page.locator(f"ruby:has(b:text-is('{text}')) i").first


def is_hidden(node):
    return node.evaluate("node => getComputedStyle(node).color") == VEILED


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def is_uncovered(node):
    return node.evaluate(
        """node => { const box = node.getClientRects()[0];
        const rows = [box.top + 3, box.bottom - 3];
        return rows.every(y => document.elementFromPoint(box.left + 2, y)?.closest('main')) }"""
    )


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text(encoding="utf-8")


def test_pointing_previews_and_a_click_holds(visit):
    page = visit(POEM)
    word(page, "sat").hover()
    assert page.inner_text("#card h2") == "sat"
    word(page, "Copiii").click()
    word(page, "doarme").hover()
    page.hover("#card")
    assert page.inner_text("#card h2") == "Copiii"
    page.click("#close")
    assert page.is_hidden("#card")


def test_a_word_lights_its_english_and_the_reverse(visit):
    document = translator("first")(POEM)
    sentence = document.sentences[-2]
    place = [found.text for found in sentence.words].index("cărțile")
    page = visit(document)
    word(page, "cărțile").click()
    lit = page.locator(".english .lit")
    own = " ".join(piece.text for piece in sentence.english if piece.word == place)
    assert " ".join(lit.all_inner_texts()).lower() == own.lower()
    piece = lit.last.element_handle()
    word(page, "sat").click()
    piece.click()
    assert page.locator("b.lit").all_inner_texts() == ["cărțile"] == [page.inner_text("#card h2")]
    word(page, "aminte").click()
    assert page.inner_text("#card h2").endswith("aduc aminte")


def test_the_card_speaks_plainly(visit):
    document = retold("copiilor zgrumbalotul", **COPIILOR, spelling="copiilór", confidence=0.48, sense_confidence=0.3)
    page = visit(document)
    word(page, "copiilor").click()
    card = page.inner_text("#card")
    for part in ("copil → child", "of or to the children: plural, definite", "masculine noun", "doubtful: 48%"):
        assert part in card
    assert "standard spelling: copiilór" in card and "sense unsure" in card
    assert document.words[0].sense.definition in card
    assert gloss(page, "copiilor").get_attribute("data-g") == "child?"
    word(page, "zgrumbalotul").click()
    assert "not in the dictionary" in page.inner_text("#card") and "%" not in page.inner_text("#card")
    assert "word? doubtful" in page.inner_text("#legend") and "word* not in the" in page.inner_text("#legend")


@pytest.mark.parametrize("viewport", [PHONE, TABLET], ids=["phone", "tablet"])
def test_the_card_never_covers_its_word(visit, viewport, browser):
    touch = browser.browser_type.name == "chromium"
    page = visit(PROSE + "Vezi https://example.org/" + "o/cale/lunga" * 9, viewport, has_touch=touch)
    for _ in range(2):
        lowest = page.evaluate(
            "[...document.querySelectorAll('main b')].findLastIndex(b => b.getBoundingClientRect().bottom < "
            "(card.hidden ? innerHeight : card.getBoundingClientRect().top))"
        )
        target = page.locator("main b").nth(lowest)
        target.tap() if touch else target.click()
        assert is_uncovered(target) and is_uncovered(page.locator("i.lit").first)
        assert page.evaluate("about.scrollTop") == 0
        page.evaluate("about.scrollTop = 40")
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_hidden_glosses_and_english_show_a_word_at_a_time(visit):
    page = visit(POEM)
    height = page.locator("main").bounding_box()["height"]
    page.uncheck("#glosses")
    page.uncheck("#english")
    word(page, "Mama").hover()
    assert page.is_hidden("#card") and is_hidden(gloss(page, "Mama"))
    word(page, "doarme").click()
    assert not is_hidden(gloss(page, "doarme")) and not is_hidden(page.locator("a.lit").first)
    assert is_hidden(gloss(page, "Mama")) and is_hidden(page.locator("main a").first)
    assert page.locator("main").bounding_box()["height"] == pytest.approx(height)


def test_selecting_and_searching_give_the_text_as_written(visit):
    page = visit(POEM)
    assert page.evaluate("find('de tine, într-un sat,')") and page.evaluate("find('și s-a dus')")
    first, last = word(page, "Îmi").bounding_box(), word(page, "doarme").bounding_box()
    page.evaluate("getSelection().empty()")
    page.mouse.move(first["x"] + 1, first["y"] + 12)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] + 200, last["y"] + 12, steps=3)
    page.mouse.up()
    page.keyboard.press("ControlOrMeta+c")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'notes'}))")
    page.focus("#notes")
    page.keyboard.press("ControlOrMeta+v")
    assert page.input_value("#notes").strip() == POEM


def test_a_poem_keeps_its_shape_even_without_scripts(visit, browser):
    page = visit(POEM, **{"java_script_enabled": False} if browser.browser_type.name == "chromium" else {})
    assert page.locator(".line > :first-child").all_text_contents() == [row for row in POEM.split("\n") if row]
    assert word(page, "și").bounding_box()["x"] > word(page, "Îmi").bounding_box()["x"] + 20
    clitic, verb = word(page, "s-").bounding_box(), word(page, "a").bounding_box()
    assert verb["x"] == pytest.approx(clitic["x"] + clitic["width"], abs=1)
    over, under = word(page, "sat").bounding_box(), gloss(page, "sat").bounding_box()
    assert under["y"] > over["y"] + 15 and under["height"] < 25 and under["x"] == pytest.approx(over["x"], abs=2)


def test_the_keyboard_moves_by_word_and_line_and_carries_on_from_the_view(visit):
    page = visit(PROSE)
    for _ in range(5):  # the two switches, My words, the help, the text
        page.keyboard.press("Tab")
    assert focused(page) == page.inner_text("#card h2") == "Bunica"
    top = page.locator(":focus").bounding_box()["y"]
    page.keyboard.press("ArrowDown")
    assert focused(page) == "Bunica" and page.locator(":focus").bounding_box()["y"] > top
    page.keyboard.press("ArrowRight")
    assert focused(page) == "a"
    page.keyboard.press("Tab")
    assert focused(page) == "I know it"
    page.keyboard.press("Escape")
    assert page.is_hidden("#card") and focused(page) == "a"
    page.mouse.wheel(0, 1500)
    page.wait_for_function("() => scrollY > 600")
    page.keyboard.press("Tab")
    assert page.evaluate("scrollY") > 600 and is_uncovered(page.locator("b:focus"))


def test_a_screen_reader_gets_the_line_its_words_and_the_card(visit, chromium_only):
    page = visit(POEM)
    line = page.get_by_role("group", name="Copiii citesc cărțile. Mama doarme.")
    line.get_by_role("button", name="Copiii", exact=True).click()
    assert "copil →" in page.get_by_role("status").text_content()
    assert page.get_attribute("main", "lang") == "ro" and page.locator(".english").first.get_attribute("lang") == "en"


def test_known_words_stay_hidden_and_can_be_taken_back(visit):
    page = visit(POEM + " Copilul vine.", layout=Layout(known=frozenset({"sat"})))
    word(page, "Copiii").click()
    page.click("#know")
    assert is_hidden(gloss(page, "Copiii"))
    page.reload()
    page.wait_for_selector("nav")
    assert [is_hidden(gloss(page, text)) for text in ("Copilul", "sat", "Mama")] == [True, True, False]
    word(page, "sat").click()
    assert not is_hidden(gloss(page, "sat"))
    page.keyboard.press("k")
    page.keyboard.press("Escape")
    assert not is_hidden(gloss(page, "sat"))


def test_her_words_reach_her_other_pages_and_download(visit, chromium_only):
    document = translator("first")(POEM.replace("cărțile", 'cărțile "<b>" $& {{c1}}'))
    page = visit(document, layout=Layout(known=frozenset({"țap"})))
    word(page, "Copiii").click()
    page.click("#know")
    word(page, "cărțile").click()
    page.click("#save")
    other = visit("Copilul are o carte.", layout=Layout(known=frozenset({"țap"})), beside=page)
    assert is_hidden(gloss(other, "Copilul"))
    other.click("#review")
    assert downloaded(other, "#download-known") == "copil\nțap\n"
    cards = [row for row in rendered("anki", document).splitlines() if row.startswith(("#", "<b>carte<"))]
    assert downloaded(other, "#download-saved").splitlines() == cards
    other.click("#known li button")
    expect(gloss(page, "Copiii")).not_to_have_css("color", VEILED)


def test_a_browser_that_stores_nothing_says_so(visit, chromium_only):
    page = visit(POEM)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    for text in ("sat", "Copiii"):
        word(page, text).click()
        page.click("#know")
    page.click("#review")
    assert page.is_visible("#forgetful") and downloaded(page, "#download-known") == "copil\nsat\n"


def test_a_novel_opens_by_chapter_and_keeps_her_place(visit):
    page = visit("".join(f"Capitolul {number}\n\n{PROSE * 5}" for number in ("I", "II", "III")), PHONE)
    assert page.locator("#chapters option").all_inner_texts() == ["Capitolul I", "Capitolul II", "Capitolul III"]
    assert page.locator("main details[open]").count() == 1
    page.click("main summary:text-is('Capitolul II')")
    expect(page.locator("#chapters")).to_have_value("Capitolul II")
    assert is_uncovered(page.locator("details[open] b").first)
    page.select_option("#chapters", "Capitolul III")
    page.locator("details[open] b:text-is('legume')").first.click()
    assert page.inner_text("#card h2") == "legume"
    page.reload()
    expect(page.locator("main details[open] summary")).to_have_text("Capitolul III")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_dark_mode_prints_in_ink_and_keeps_a_line_with_its_english(visit, chromium_only):
    page = visit(POEM, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 24, 26)")
    word(page, "sat").click()
    page.emulate_media(media="print")
    expect(word(page, "sat")).to_have_css("color", "rgb(29, 28, 26)")
    expect(page.locator(".line:has(.english)").first).to_have_css("break-inside", "avoid")
    assert page.is_hidden("#card") and page.is_hidden("nav")


def test_text_never_becomes_markup(visit):
    text = "A dog </script><img src=x onerror=alert(1)> $text don't' onfocus='x https://a.b/'onfocus='x barked."
    page = visit(disambiguator("first")(text))
    assert page.locator("img, [onfocus]").count() == 0
    assert page.text_content(".line") == text
    word(page, "barked").click()
    assert "bark#v#" in page.inner_text("#card")
    document = retold("copiilor", gloss='"><img src=x>', lemma="<img src=x>")
    page = visit(replace(document, sentences=(replace(document.sentences[0], translation="<img src=x>"),)))
    word(page, "copiilor").click()
    assert page.locator("img").count() == 0 and '"><img src=x>' in page.inner_text("#card")


def test_a_long_text_without_headings_is_parted_and_a_document_s_own_headings_are_used():
    document = glossed(f"Vara\n\n{PROSE * 20}Toamna\n\n{PROSE}")
    parts = re.findall("<summary>(.*?)<", rendered("html", document).partition("<main")[2])
    assert parts == ["sample", "(2) Bunica a cumpărat legume de…"]
    stream, headings = io.StringIO(), frozenset({1, 1203})
    write_html([Text("sample", document.sentences, document.text, headings)], stream, Layout())
    assert re.findall("<summary>(.*?)<", stream.getvalue().partition("<main")[2])[::2] == ["Vara", "Toamna"]
    assert len(stream.getvalue().encode()) < 150 * len(document.text.split())
