"""Users' files, as they really come."""

import contextlib
import gzip
import pickle

import pytest
from conftest import translator, word
from hypothesis import example, given
from hypothesis import strategies as st

import wsdapps
from wsdapps import WsdappsError
from wsdapps.inputs.pairs import read_pairs
from wsdapps.inputs.reading import LARGEST_FILE, read_text
from wsdapps.inputs.tagged import read_tagged
from wsdapps.translation.glossary import Part


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_encodings_and_line_ends_give_the_same_translation(encoding, poem, tmp_path):
    content = poem.translate(str.maketrans("șțȘȚ", "şţŞŢ")).replace("\n", "\r\n").encode(encoding)
    assert str(translator()(read_text(saved(tmp_path, "poem.ro", content), "romanian"))) == str(translator()(poem))


@given(text=st.text(st.sampled_from("ăâîșțŞé’…aeimnt ,\n\x1b["), min_size=1))
@example(text="\x1b[32mcopil\x1b[0m,youngster\nține minte,bear in mind")
@example(text="charset=windows-1250 sau charset=windows-1252, în antet")
@pytest.mark.parametrize("language", ["romanian", "english"])
def test_utf8_is_never_taken_for_another_encoding(language, text, tmp_path):
    assert read_text(saved(tmp_path, "note.txt", text), language) == text


@pytest.mark.parametrize("text", ["Îşi ia haina şi pleacă.", "ĂŞTIA CÂŞTIGĂ „CASĂ”", "ţară"])
def test_windows_1250_that_is_partly_utf8_by_chance(text, tmp_path):
    assert read_text(saved(tmp_path, "note.txt", text.encode("cp1250")), "romanian") == text


@pytest.mark.parametrize(
    ("language", "first_line"), [("english", "The shop isn’t open."), ("romanian", "A ieșit."), ("english", "\ufeffHi")]
)
def test_a_stray_byte_in_utf8_is_refused_by_its_line(language, first_line, tmp_path):
    with pytest.raises(WsdappsError, match=r"line 2: .* 0xa3 after 'Entry costs '"):
        read_text(saved(tmp_path, "note.txt", first_line.encode() + b"\r\nEntry costs \xa35."), language)


def test_a_packed_file_is_read_whole_or_refused(tmp_path, monkeypatch):
    packed = gzip.compress(b"Some words. " * 1000)
    assert read_text(saved(tmp_path, "a.txt.gz", packed), "english") == "Some words. " * 1000
    for broken in (packed[:-9], packed[:20] + b"\xff" * 9 + packed[29:], b"no gzip"):
        with pytest.raises(WsdappsError, match="damaged"):
            read_text(saved(tmp_path, "b.txt.gz", broken), "english")
    monkeypatch.setattr("wsdapps.inputs.reading.LARGEST_FILE", 5000)
    with pytest.raises(WsdappsError, match="holds over"):
        read_text(tmp_path / "a.txt.gz", "english")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(WsdappsError, match="over 200 MB"):
        read_text(tmp_path / "huge", "english")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.jsonl", '\n{"id": "7", "premise": "Yes, he said \\"no\\".", "hypothesis": "He spoke."}\r\n'),
        ("p.json", '[\n {"id": "7", "text": "Yes, he said \\"no\\".",\n "hypothesis": "He spoke."}\n]'),
        ("p.csv", 'id,text,hypothesis\r\n7,"Yes, he said ""no"".",He spoke.\r\n'),
        ("p.csv", '\ufeffsep=;\nMy pairs;;\n;;\nID;Premise;Hypothesis\n7;"Yes, he said ""no"".";He spoke.\n;;\n'),
        ("p.tsv", 'pairID\tsentence1\tsentence2\n7\tYes, he said "no".\tHe spoke.\n'),
        ("p.txt", 'pair_ID\tsentence_A\tsentence_B\n7\tYes, he said "no".\tHe spoke.\n'.encode("utf-16")),
        (
            "p.xml",
            '<entailment-corpus><pair id="7"><t>Yes, he said "no".</t><h>He spoke.</h></pair></entailment-corpus>',
        ),
    ],
)
def test_pairs(name, content, tmp_path):
    [pair] = read_pairs(saved(tmp_path, name, content))
    assert pair[:3] == ('Yes, he said "no".', "He spoke.", "7")


def test_tsv_with_bare_quotes_keeps_every_row(tmp_path):
    content = 'text\thypothesis\n"Stop," he said.\tHe spoke.\n"It was late\tIt was.\n'
    assert [pair.text for pair in read_pairs(saved(tmp_path, "p.tsv", content))] == ['"Stop," he said.', '"It was late']


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        ('"It was late\tIt was.\nHe ran.\tHe moved.\nShe said so"\tShe spoke.', 3),
        ('It was.\t"Late\nHe ran."\tHe moved.', 2),
        ('"One cell\nof two lines."\tHe moved.\nHe ran.\t"And\nanother."', 2),
    ],
)
def test_quotes_in_tsv_join_the_lines_of_a_cell_but_never_rows(rows, count, tmp_path):
    assert len(read_pairs(saved(tmp_path, "p.tsv", "text\thypothesis\n" + rows))) == count


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.csv", "", "holds no pairs"),
        ("p.csv", "text,hypothesis\n", "holds no pairs"),
        ("p.csv", "text,hypothesis\na,b\nc,???\n", "line 3: the hypothesis"),
        ("p.csv", "He ran.,He moved.\ntext,hypothesis\na,b\n", "line 1: this row stands above"),
        ("p.csv", "text,text,hypothesis\na,b,c\n", "line 1: two columns"),
        ("p.jsonl", '{"text": "a", "hypothesis": "b"}\n{"text": "a"', "line 2"),
        ("p.jsonl", '\n{"text": "a", "hypothesis": 3}', "line 2: the hypothesis"),
        ("p.csv", "text,hypothesis\na,b\nYes, he left,He left\n", "line 3: more cells"),
        ("p.csv", 'text,hypothesis\na,b\n"open,b\n', "line 3: a quoted cell"),
        ("p.csv", "a,b\nc,d\n", "line 1: expected a heading"),
        ("p.xml", "<a><pair>", "line 1"),
    ],
)
def test_a_bad_pair_is_named_by_its_line(name, content, message, tmp_path):
    with pytest.raises(WsdappsError, match=message):
        read_pairs(saved(tmp_path, name, content))


def with_glossary(folder, content, method="context"):
    return wsdapps.Translator(method, glossary=saved(folder, "glossary.csv", content))


@pytest.mark.parametrize("method", ["context", "chad"])
def test_the_glossary_wins_in_inflected_forms_and_phrases(method, tmp_path):
    rows = "Română;English\ncopil;youngster\na citi;to peruse\ncarte veche;antiquarian book\nzgrumbalot;widget\n"
    document = with_glossary(tmp_path, rows, method)("Copiii citesc cărțile vechi și zgrumbaloturile.")
    assert [found.gloss for found in document.words if found.source == "glossary"] == [
        "youngster",
        "peruse",
        "antiquarian book",
        "widget",
    ]
    assert str(document).startswith("The youngsters peruse the antiquarian books")


def test_a_glossary_row_can_fix_the_part_of_speech_or_the_sense(tmp_path):
    engine = with_glossary(tmp_path, "sare\ttable salt\tnoun\nbancă\tbank\tbank%1:17:01::\n")
    assert word(engine("Pisica sare pe gard."), "sare").gloss == "jump"
    assert word(engine("Supa are prea multă sare."), "sare").gloss == "table salt"
    assert word(engine("Stau pe bancă."), "bancă").sense.tag == "bank#n#1"


def test_glossary_columns_go_by_their_headings(tmp_path):
    engine = with_glossary(tmp_path, "My words,,\nNotes,English,Romanian\nfrom class,youngster,copil\n", "first")
    assert str(engine("Copiii citesc.")) == "The youngsters read."


@pytest.mark.parametrize(
    "row",
    [
        "casă",
        ",house",
        "casă,house,nonsense",
        "casă,house,noun,more",
        "copil,kid",
        "casă/locuință,home",
        "\x1b[1mcasă,home",
        'casă,"house\nmasă,table"',
    ],
)
def test_a_bad_glossary_row_is_named_by_its_line(row, tmp_path):
    with pytest.raises(WsdappsError, match="line 3"):
        with_glossary(tmp_path, f"copil,child\n\n{row}\n", "first")


@pytest.mark.parametrize(
    ("content", "gloss"),
    [
        ("copil,kid; youngster", "kid; youngster"),
        ("copil;kid, youngster", "kid, youngster"),
        ("English term,Romanian term\nyoungster,copil", "youngster"),
        ("en-US,ro-RO\nyoungster,copil", "youngster"),
        ("Romanian example;Limba engleză;Română\nUn copil.;youngster;copil", "youngster"),
        ("limba română,Romanian language\ncopil,youngster", "youngster"),
        ("copil (m),youngster", "youngster"),
        ("copil, -i\tyoungster", "youngster"),
        ("copil,youngster,\n", "youngster"),
        ("Romanian,English,\ncopil,youngster,from class", "youngster"),
    ],
)
def test_glossaries_as_people_write_them(content, gloss, tmp_path):
    assert with_glossary(tmp_path, content, "first")("Copilul citește.").words[0].gloss == gloss


@pytest.mark.parametrize(
    ("content", "message"),
    [("Romanian,English\ncopil,kid, youngster", "line 2: more cells"), ("child,copil\nhouse,casă", "English seems")],
)
def test_a_glossary_that_would_be_misread_is_refused(content, message, tmp_path):
    with pytest.raises(WsdappsError, match=message):
        with_glossary(tmp_path, content, "first")


def test_a_glossary_as_a_mapping():
    document = wsdapps.translate("Copiii stau pe bancă.", glossary={"copil": "kid", "bancă": ("bank", "bank#n#1")})
    assert (document.words[0].gloss, word(document, "bancă").sense.tag) == ("kid", "bank#n#1")
    with pytest.raises(WsdappsError, match="entry 'copil'"):
        wsdapps.Translator("first", glossary={"copil": None})


def test_a_pickled_translator_carries_its_glossary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, "words.csv", "copil,youngster")
    pickled = pickle.dumps(wsdapps.Translator("first", glossary="words.csv"))
    saved(tmp_path, "words.csv", "copil,brat")
    assert pickle.loads(pickled)("Copilul").words[0].gloss == "youngster"


def test_phrases_with_one_opening_are_not_tried_one_by_one(monkeypatch):
    engine = wsdapps.Translator("first", glossary={f"de {number} ori": f"{number}-fold" for number in range(2000)})
    tried, is_spelled_by = [], Part.is_spelled_by
    monkeypatch.setattr(Part, "is_spelled_by", lambda *given: tried.append(given) or is_spelled_by(*given))
    assert engine("de 1234 ori").words[0].gloss == "1234-fold"
    assert len(tried) < 10


@pytest.mark.parametrize("call", [wsdapps.translate, wsdapps.disambiguate, wsdapps.senses])
@pytest.mark.parametrize(("text", "message"), [(None, "not NoneType"), ("dog \ud83d", "half a character")])
def test_what_is_not_text_gets_our_error(call, text, message):
    with pytest.raises(WsdappsError, match=message):
        call(text)


def test_conllu(tmp_path):
    content = "# text\n1-2\tdon't\t_\t_\n1\tSaws\tsaw\tNOUN\t_\n2\tcut\t_\t_\t_\n\n1\tYes\tyes\tINTJ\n"
    [text] = read_tagged(saved(tmp_path, "a.conllu", content))
    assert text.sentences == [[("Saws", "NOUN", "saw"), ("cut", None, None)], [("Yes", "INTJ", "yes")]]


FRAGMENTS = [
    *(
        'text hypothesis "text": "hypothesis": { } [ ] " , ; casă house noun a dog#n#1 - 1 _ NOUN sep= \\ud800 \\u0000'
    ).split(),
    *(
        "<corpus> </corpus> <text> </text> <sentence> </sentence> </instance> <wf/> <pair> </pair> <t> </t> <h> </h>"
    ).split(),
    *[
        '<instance id="a" pos="NOUN" lemma="dog">',
        '<?xml version="1.0" encoding="x"?>',
        "\t",
        "\n",
        "\r",
        " ",
        "\u00ad",
    ],
]
SOUND = {
    "p.jsonl": '{"id": 1, "text": "A dog ran.", "hypothesis": "It ran.", "label": "neutral"}\n{"text": "a", "h": "b"}',
    "p.csv": 'id,text,hypothesis\n1,"Yes, ""no"".",He spoke.\n2,a,b\n',
    "p.xml": '<c><pair id="1" entailment="YES"><t>A dog ran.</t><h>It ran.</h></pair></c>',
    "glossary.csv": 'Romanian,English,POS\ncasă,house,noun\n"o casă",home,\na ține minte,dog,dog#n#1\n',
    "t.xml": '<corpus><text id="d"><sentence id="s"><wf pos="DET" lemma="a">A</wf>'
    '<instance id="a" pos="NOUN" lemma="dog">dog</instance><wf pos=".">.</wf></sentence></text></corpus>',
    "t.conllu": "# text\n1\tSaws\tsaw\tNOUN\t_\n2\tcut\t_\t_\t_\n\n1\tYes\tyes\tINTJ\n",
}
fragments = st.sampled_from(FRAGMENTS) | st.text(max_size=2)
noise = st.binary(max_size=30) | st.lists(fragments, max_size=25).map("".join)


@st.composite
def damaged(draw, content):
    """Noise seldom gets past a parser's first check; a sound file with a few edits does."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        content = content[:start] + draw(fragments) + content[start + draw(st.integers(0, 6)) :]
    return content


@pytest.mark.parametrize("name", SOUND)
@given(data=st.data())
def test_readers_give_a_result_or_our_error(name, data, tmp_path):
    path = saved(tmp_path, name, data.draw(damaged(SOUND[name]) | noise))
    with contextlib.suppress(WsdappsError):
        if name.startswith("p"):
            assert all(pair.text and pair.hypothesis for pair in read_pairs(path))
        elif name.startswith("t"):
            for text in read_tagged(path):
                found = wsdapps.Disambiguator("first").tokens(text.sentences)
                assert [len(sentence.words) for sentence in found] == list(map(len, text.sentences))
        else:
            assert wsdapps.translate("O casă a - 1", "first", glossary=path).words[0].text.startswith("O")
