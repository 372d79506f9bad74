"""Writes small EPUB, Word and PDF files, as plainly as their formats allow."""

import io
import unicodedata
import zipfile
from xml.sax.saxutils import escape

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
# The letters that a PDF's standard encoding lacks, by the codes that we give them.
GLYPHS = dict(zip("ăĂșȘțȚ˘", "abreve Abreve uni0219 uni0218 uni021B uni021A breve".split(), strict=True))


def archive(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return content.getvalue()


def epub(*chapters, more=()):
    """Only the spine has the chapters in order: names, manifest and archive have them backwards."""
    count = len(chapters)
    items = "".join(f'<item id="c{n}" href="text/part%20{n}.xhtml"/>' for n in range(count))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in reversed(range(count)))
    page = '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body>{}</body></html>'
    return archive(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
            "book/content.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"book/text/part {n}.xhtml": page.format(body) for n, body in enumerate(reversed(chapters))},
            **dict(more),
        }
    )


def word_run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def word_paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{word_run(text)}</w:p>"


def docx(*body, notes=""):
    """The style Titlu1 is a heading, as in a Romanian Word, and numbering 1 is a list."""
    level = '<w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl>'
    return archive(
        {
            "_rels/.rels": '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="r" Type="{RELATION}/officeDocument" Target="word/document.xml"/></Relationships>',
            "word/document.xml": f"<w:document {WORD}><w:body>{''.join(body)}</w:body></w:document>",
            "word/styles.xml": f'<w:styles {WORD}><w:style w:type="paragraph" w:styleId="Titlu1">'
            '<w:name w:val="heading 1"/></w:style></w:styles>',
            "word/numbering.xml": f'<w:numbering {WORD}><w:abstractNum w:abstractNumId="1">{level}</w:abstractNum>'
            '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num></w:numbering>',
            "word/footnotes.xml": f"<w:footnotes {WORD}>{notes}</w:footnotes>",
        }
    )


def drawn(lines, x=72, y=720, size=10):
    """Lines of a PDF page, each under the last. The font is Courier, so every letter is 0.6 of its size wide."""
    codes = str.maketrans({letter: chr(code) for code, letter in enumerate(GLYPHS, 1)})
    rows = (unicodedata.normalize("NFC", line).translate(codes).encode("cp1252", "replace") for line in lines)
    return f"BT /F {size} Tf {x} {y} Td {1.2 * size} TL {' '.join(f'<{row.hex()}> Tj T*' for row in rows)} ET\n"


SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"


def pdf(*pages, trailer=""):
    names = " ".join(f"/{name}" for name in GLYPHS.values())
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{4 + 2 * n} 0 R' for n in range(len(pages)))}] >>",
        f"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /FirstChar 0 /LastChar 255 /Widths [{'600 ' * 256}] "
        f"/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 {names}] >> >>",
    ]
    for page in pages:
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    ending = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + ending).encode()
