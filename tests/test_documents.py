"""Subtitles, HTML, Markdown, EPUB, Word and PDF give the text that their reader sees."""

import contextlib
import gzip
import json
import textwrap

import pytest
from conftest import error, output, run, translator
from document_files import SCAN, archive, docx, drawn, epub, pdf, word_paragraph, word_run
from hypothesis import given
from hypothesis import strategies as st

import wsdapps
from wsdapps import WsdappsError
from wsdapps.inputs import reading
from wsdapps.inputs.documents.formats import read_document

TEXT = """Lacul

Bunica a cumpărat legume.

• mere
• pere

Nume\tOraș
Ana\tIași

Somnoroase păsărele
Pe la cuiburi se adună,
Se ascund în rămurele
"""
VERSE = TEXT.splitlines()[-3:]
BODY = f"""<h1>Lacul</h1><p>Bunica a <b>cum</b>părat
  <a href="https://example.org">legume</a>.</p><ul><li>mere<li><p>pere</p></ul>
<table><tr><th>Nume<th>Oraș<tr><td>Ana<td>Ia&#537;i</table><p>{"<br/>".join(VERSE)}</p>"""
ITEM = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
FILES = {
    "a.html": f"<!DOCTYPE html><title>Site</title><style>p {{}}</style><nav>Acasă</nav>{BODY}<script>x()</script>",
    "a.md": "---\ntags: [a]\n---\n# Lacul\nBunica a **cumpărat** [legume](https://example.org).![poză](a.png)\n\n"
    "- mere\n- [x] pere\n\n| Nume | Oraș |\n|--|--|\n| Ana | Iași |\n\n> " + "\n> ".join(VERSE),
    "a.epub": epub(*BODY.replace("<table>", "|<table>").split("|")),
    "a.docx": docx(
        word_paragraph("Lacul", '<w:pStyle w:val="Titlu1"/>'),
        f"<w:p>{word_run('Bunica a cum')}<w:del>{word_run('X')}</w:del>",
        f"<w:ins>{word_run('părat legume.')}</w:ins></w:p>",
        word_paragraph("mere", ITEM) + word_paragraph("pere", ITEM),
        "<w:tbl>",
        *(
            f"<w:tr>{''.join(f'<w:tc>{word_paragraph(cell)}</w:tc>' for cell in row)}</w:tr>"
            for row in (["Nume", "Oraș"], ["Ana", "Iași"])
        ),
        "</w:tbl>",
        *map(word_paragraph, VERSE),
    ),
    "a.pdf": pdf(
        drawn(["Lacul"], y=760, size=16)
        + drawn(["Bunica a cumpărat legume.", "", "• mere", "• pere"])
        + "".join(drawn([cell], 72 + 90 * (n % 2), 650 - 12 * (n // 2)) for n, cell in enumerate(TEXT.split()[9:13]))
        + drawn(VERSE, y=600)
    ),
}
SRT = """1
00:00:01,000 --> 00:00:03,000
<i>Pisica bea</i>

2
00:00:03,100 --> 00:00:05,000
{\\an8}lapte.

3
01:00:06,000 --> 01:00:08,500
- Da.
- <font color="red">Nu.</font>

4
01:00:09,000 --> 01:00:10,000
Anul
1989
"""
VTT = """WEBVTT - un film
Kind: captions

STYLE
::cue { color: red }

prima
00:01.000 --> 00:03.000 align:start
<v Ana>Pisica <00:01.500><c>bea</c><00:02.000>

NOTE de verificat
mai târziu

00:03.100 --> 00:05.000
lapte&#46;

01:00:06.000 --> 01:00:08.500
- Da.
- Nu.

01:00:09.000 --> 01:00:10.000
Anul
1989
"""
PROSE = (
    "The old miller walked down to the river every morning and looked at the water for a long time before he "
    "opened the gate and let the great wheel turn slowly in the cold light of another working day."
)


def saved(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


@pytest.fixture
def read(tmp_path):
    return lambda name, content: read_document(saved(tmp_path, name, content), "romanian")


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_text_and_headings(read, name):
    assert read(name, FILES[name]) == (TEXT, {1}, ())


@pytest.mark.parametrize("name", ["a.html", "a.epub", "a.docx", "a.pdf"])
def test_content_tells_the_format_when_the_name_does_not(read, name):
    assert read("download.txt", FILES[name]).text == TEXT


def test_plain_text_is_left_as_it_is(read):
    text = "# 1 < 2 & <b>\r\n\r\n**00:00:01,000 --> mâine**\n"
    assert read("a.txt", text).text == text


def test_documents_in_other_encodings_and_packed(read):
    legacy = FILES["a.md"].replace("ș", "ş")
    assert read("A.MD", legacy.encode("windows-1250")).text == TEXT.replace("ș", "ş")
    assert read("a.html.gz", gzip.compress(FILES["a.html"].encode("utf-16"))).text == TEXT


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<ol start="3"><li>a<ul><li>b</ul><li>c</ol><ol><li>d</ol>', "3. a\n  • b\n4. c\n\n1. d"),
        ("<table><tr><td><td>a<td>b<tr><td colspan=2>c<td>d</table>", "—\ta\tb\nc\t—\td"),
        ("<table><tr><td>a<td><p>b<table><tr><td>c<td>d</table></table>", "a\n\nb\n\nc\td"),
        (
            "<div><p>unu,<p>doi<p>trei</div><div><p>patru;<p>cinci<p>șase</div>",
            "unu,\ndoi\ntrei\n\npatru;\ncinci\nșase",
        ),
        ("<p>Da.<p>Nu.<p>Poate.", "Da.\n\nNu.\n\nPoate."),
        ("<pre>\nunu\n  doi</pre><p>trei<br>&nbsp;&nbsp;patru<br><br>cinci", "unu\n  doi\n\ntrei\n  patru\n\ncinci"),
        ('casa<sup><a href="#n">[1]</a></sup> are 10<sup>3</sup> m<sup>2</sup>', "casa are 10³ m²"),
        ('a<span role="doc-pagebreak">12</span><i hidden>b</i><u style="display: none">c</u><!-- d -->', "a"),
        ("costă <del>10</del> 12 lei &lt;b&gt;", "costă 12 lei <b>"),
        ("<title>x</title><main>a</main></html>b", "a\n\nb"),
        pytest.param("<font>a " * 3000 + "b", "a " * 3000 + "b", id="never closed"),
    ],
)
def test_html(read, html, text):
    assert read("a.html", html).text == text + "\n"


def test_markdown_unwraps_prose_and_keeps_notes_and_code(read):
    wrapped = textwrap.fill(PROSE, 72)
    found = read("a.md", f"{wrapped}[^a] ~~No.~~\n\n```sh\nmake_it *now*\n```\n\n[^a]: Or \\_so\\_.\n").text
    assert found == f"{PROSE}\n\nmake_it *now*\n\n1. Or _so_.\n"


def test_markdown_may_open_with_html_and_html_may_be_a_fragment(read):
    assert read("a.md", "<p>Da</p>\n\n*nu*").text == read("a.txt", "<p>Da</p><i>nu</i>").text == "Da\n\nnu\n"


def test_empty_elements_of_a_book_swallow_nothing(read):
    page = '<script/><style/><p>a<span epub:type="pagebreak"/> b<a epub:type="noteref">1</a><iframe/> c</p>'
    assert read("a.epub", epub(page)).text == "a b c\n"


def test_a_page_break_parts_words(read):
    body = f'<w:p>{word_run("unu")}<w:r><w:br w:type="page"/></w:r>{word_run("doi")}</w:p>'
    assert read("a.docx", docx(body)).text == "unu\ndoi\n"


def test_a_word_file_keeps_its_footnotes(read):
    body = f'<w:p>{word_run("Casa")}<w:r><w:footnoteReference w:id="2"/></w:r>{word_run(" e mare.")}</w:p>'
    notes = f'<w:footnote w:id="2">{word_paragraph("O notă.")}</w:footnote>'
    assert read("a.docx", docx(body, notes=notes)).text == "Casa e mare.\n\n• O notă.\n"


def test_pdf_paragraphs_run_on_over_columns_and_pages_past_heads_and_footnotes(read):
    lines = textwrap.wrap(f"{PROSE} {PROSE}", 36) + textwrap.wrap(PROSE, 36, initial_indent="   ")
    lines = [(line.strip(), 18 * line.startswith(" ")) for line in lines]

    def column(part, x):
        return "".join(drawn([line], x + indent, 720 - 12 * n) for n, (line, indent) in enumerate(part))

    def margins(number):
        return drawn(["The Mill"], y=800) + drawn([str(number)], x=300, y=40)

    first = margins(41) + column(lines[:4], 50) + column(lines[4:8], 320) + drawn(["A note."], y=80, size=8)
    found = read("a.pdf", pdf(first, margins(42) + column(lines[8:], 50))).text
    assert found == f"{PROSE} {PROSE}\n\nA note.\n\n{PROSE}\n"


def test_pdf_is_read_from_the_top_whatever_was_drawn_first(read):
    page = drawn(["Three."], y=100) + drawn(["Two."], y=400) + drawn(["Four."], x=320) + drawn(["One."], y=760)
    assert read("a.pdf", pdf(page)).text.split() == ["One.", "Two.", "Three.", "Four."]


def test_pdf_keeps_what_only_looks_like_a_running_head(read):
    pages = [drawn([f"Lecția {n}"], y=780) + drawn(["Citește."]) + drawn([f"{1980 + 3 * n}"], y=60) for n in (1, 2)]
    assert read("a.pdf", pdf(*pages)).text.split() == "Lecția 1 Citește. 1983 Lecția 2 Citește. 1986".split()


def test_pdf_mends_loose_accents_and_broken_words(tmp_path):
    path = saved(tmp_path, "a.pdf", pdf(drawn(["Bunica a cump˘a-", "rat legume și s-", "a dus."])))
    document = translator("first")(path)
    assert document.text == "Bunica a cumpărat legume și s-a dus.\n"
    assert "cumpăra" in [word.lemma for word in document.words]


def test_a_page_that_is_only_a_picture_is_named(tmp_path):
    done = run("translate", saved(tmp_path, "a.pdf", pdf(SCAN, drawn(["Pisica doarme."]))), "-m", "first", "-f", "csv")
    assert done.returncode == 0 and "doarme" in done.stdout
    assert done.stderr.splitlines() == [f"wsdapps: {tmp_path}/a.pdf: only a picture, which is not read, on page 1."]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.srt", SRT), ("a.vtt", VTT), ("a.txt", "\ufeff" + SRT.replace("\n\n", "\n").replace("\n", "\r\n"))],
)
def test_subtitles(read, name, content):
    text, _, cues = read(name, content)
    assert text == "Pisica bea\nlapte.\n\n- Da.\n- Nu.\n\nAnul\n1989\n"
    assert [(start, end, list(lines)) for start, end, lines in cues] == [
        (1000, 3000, [1]),
        (3100, 5000, [2]),
        (3_606_000, 3_608_500, [4, 5]),
        (3_609_000, 3_610_000, [7, 8]),
    ]


def test_subtitles_come_out_in_both_languages(tmp_path):
    output("translate", saved(tmp_path, "a.vtt", VTT + "&lt;b&gt;\n"), "-o", tmp_path / "both.srt")
    cues = (tmp_path / "both.srt").read_text("utf-8").split("\n\n")
    assert cues[0].startswith("1\n00:00:01,000 --> 00:00:03,000\nPisica bea\n<i>The cat ")
    assert cues[1] == "2\n00:00:03,100 --> 00:00:05,000\nlapte.\n<i>milk.</i>"
    assert cues[2].startswith("3\n01:00:06,000 --> 01:00:08,500\n- Da.\n- Nu.\n<i>")
    assert "‹b›" in cues[3] and "<b>" not in cues[3]
    assert "needs timings" in error("translate", "--text", "Pisica bea.", "--format", "srt")


LOCK = '<encryption><CipherReference URI="book/text/part%200.xhtml"/></encryption>'
PASSWORD = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"
REFUSED = [
    ("scan.pdf", pdf(SCAN), "is a scan.*OCR"),
    ("stamped.pdf", pdf(*[SCAN + drawn(["Scanned with a phone"], y=20)] * 3), "is a scan"),
    ("mostly.pdf", pdf(SCAN, SCAN, drawn(["Sfârșit."])), "on most pages"),
    ("locked.pdf", pdf(drawn(["a"]), trailer=PASSWORD), "password"),
    ("cut.pdf", FILES["a.pdf"][:300], "damaged"),
    ("cut.epub", FILES["a.epub"][:-40], "damaged"),
    ("empty.docx", b"", "damaged"),
    ("unfinished.docx", docx("<w:p>"), "damaged"),
    ("lost.epub", epub("a", more={"META-INF/encryption.xml": "<"}), "damaged"),
    ("locked.epub", epub("a", more={"META-INF/encryption.xml": LOCK}), "DRM"),
    ("sheet.xlsx", archive({"xl/workbook.xml": ""}), "no EPUB or Word file"),
    ("old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .docx"),
    ("film.sub", "{10}{25}Salut", "MicroDVD"),
    ("a.rtf", "{\\rtf1 Salut}", "Rich Text"),
    ("app.html", "<body><script>draw()</script></body>", "holds no text"),
    ("deep.md", ">" * 200 + " a", "too deep"),
    ("slip.srt", SRT.replace("03,100 -->", "03,1OO -->"), "line 6: expected a timing"),
    ("prose.srt", "Pisica bea.", "line 1: expected a timing"),
]


@pytest.mark.parametrize(("name", "content", "message"), REFUSED, ids=[case[0] for case in REFUSED])
def test_what_cannot_be_read_is_refused_by_name(read, name, content, message):
    with pytest.raises(WsdappsError, match=f"{name}.*{message}"):
        read(name, content)


def test_an_archive_may_not_unpack_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_FILE", 10**6)
    for name, content in {"a.epub": epub("a " * 10**6), "a.docx": docx(word_paragraph("a " * 10**6))}.items():
        with pytest.raises(WsdappsError, match="unpacks to over 1 MB"):
            read(name, content)


def test_no_file_that_a_document_names_is_read(read, tmp_path):
    secret = saved(tmp_path, "secret.txt", "parola").as_uri()
    page = f'<!DOCTYPE html [<!ENTITY e SYSTEM "{secret}">]><p>a &e;<iframe src="{secret}"></iframe>'
    assert "parola" not in read("a.html", page).text + read("a.epub", epub(page)).text


@given(st.sampled_from([*FILES.items(), ("a.srt", SRT), ("a.vtt", VTT)]), st.integers(0, 3000), st.binary(max_size=4))
def test_damage_anywhere_gives_text_or_our_error(tmp_path_factory, file, place, bytes_):
    content = file[1].encode() if isinstance(file[1], str) else file[1]
    place %= len(content)
    path = saved(tmp_path_factory.getbasetemp(), file[0], content[:place] + bytes_ + content[place + 4 :])
    with contextlib.suppress(WsdappsError):
        text, headings, cues = read_document(path, "romanian")
        assert all(text.split("\n")[line - 1] for line in [*headings, *(n for cue in cues for n in cue.lines)])


def test_a_folder_of_documents_and_a_pipe(tmp_path):
    (books := tmp_path / "books").mkdir()
    for name, content in (FILES | {"a.txt": TEXT, "scan.pdf": pdf(SCAN), "~$a.docx": "lock"}).items():
        saved(books, name, content)
    done = run("translate", books, "-m", "first", "-f", "jsonl", "-o", tmp_path / "out")
    assert (
        done.returncode == 1 and "scan.pdf is a scan" in done.stderr and "6 written, 0 already done, 1 f" in done.stderr
    )
    [result] = {path.read_text("utf-8") for path in (tmp_path / "out").glob("*.jsonl")}
    assert output("translate", "-m", "first", "-f", "jsonl", input=FILES["a.docx"]) == result
    sentences = [json.loads(line) for line in result.splitlines()]
    assert all(TEXT[sentence["start"] : sentence["end"]] == sentence["text"] for sentence in sentences)
    assert [sentence["text"] for sentence in sentences][2:6] == ["• mere", "• pere", "Nume", "Oraș"]


def test_english_documents_in_the_library_and_commands(tmp_path):
    text = saved(tmp_path, "t.docx", docx(word_paragraph("A poodle slept.")))
    claim = saved(tmp_path, "h.md", "A **dog** slept.")
    assert wsdapps.disambiguate(claim, "first").text == "A dog slept.\n"
    assert wsdapps.entail(text, claim, "alignment").label == "entailment"
    assert output("entail", text, claim, "-m", "alignment", "-f", "text") == "entailment\n"
    assert "poodle#n#1" in output("disambiguate", text, "-m", "first", "-f", "text")
    assert "also an input" in error("disambiguate", text, "-m", "first", "-f", "text", "-o", text)
