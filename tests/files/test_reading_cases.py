"""Files that were once misread, each with its right value."""

import re
from pathlib import Path

import pytest

from retold.files.documents import Document
from retold.text.disguise import disguises

CASES = Path(__file__).parents[1] / "cases"


def read(case):
    [path] = (CASES / case).glob("doc.*")
    return Document.read(path)


def plain(text):
    return " ".join(re.findall(r"\w+", text))


def source(case):
    return plain((CASES / case / "source.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    "case",
    [
        *["pdf-line-numbers", "pdf-watermark", "pdf-sideways-text", "pdf-tex-accents", "pdf-ti-ligatures"],
        *["docx-drop-cap", "html-stray-byte", "text-legacy-encoding"],
    ],
)
def test_an_exact_copy_is_read_as_one(case):
    document = read(case)
    assert (plain(document.text), document.warnings) == (source(case), ())


@pytest.mark.parametrize(
    ("case", "warning"),
    [("docx-hidden-style", "Hidden text was left out"), ("docx-white-letters", "Text too small to read")],
)
def test_what_cannot_be_seen_is_left_out_and_pointed_out(case, warning):
    document = read(case)
    assert plain(document.text) == source(case)
    assert [each.startswith(warning) for each in document.warnings] == [True]


@pytest.mark.parametrize(
    "case",
    [
        "pdf-figures-refused",
        "markdown-rule-first",
        "markdown-names-a-tag",
        "html-unclosed-nav",
        "html-revealed-text",
    ],
)
def test_the_body_is_kept(case):
    document = read(case)
    assert source(case) in plain(document.text)
    assert bool(document.warnings) == (case == "html-revealed-text")


@pytest.mark.parametrize(
    ("case", "passage"),
    [
        ("pdf-columns-by-row", "fifty acres of reclaimed flats could feed more cattle"),
        ("docx-smartart", "hay began to arrive from the interior Maintenance of the embankments"),
        (
            "pdf-line-numbers-references",
            "patient References 1 Quarrendon T 2011 Sediment budgets of breached",
        ),
        ("odt-deep", "word"),
    ],
)
def test_the_passage_is_in_one_piece(case, passage):
    assert passage in plain(read(case).text)


def test_the_text_box_of_an_old_word_file():
    text = Document.read(CASES / "unseen-text" / "box.doc").text
    assert text.count("Boxed words here.") == 1


def test_tex_quotation_marks_are_kept():
    assert re.search("puts it, “Attention shifted[^“”]+”", read("pdf-tex-quotation-marks").text)


@pytest.mark.parametrize("case", ["false-disguise", "maths"])
def test_honest_words_are_not_disguised(case):
    assert disguises(read(case).text) == []


@pytest.mark.parametrize("suffix", [".doc", ".rtf", ".odt", ".docx", ".pdf"])
def test_one_document_as_libreoffice_saves_it(suffix):
    """It has white, tiny and hidden letters, white words on blue, a footnote and a picture of text."""
    document = Document.read(CASES / "unseen-text" / f"unseen{suffix}")
    assert document.text.startswith("The mud is deep and cold at the café, even at noon. The harbour")
    assert plain(document.text).endswith("Tides See this Marsh 4") and len(document.notes) == 1
    for kind in "colour", "small", "picture", *["secret padding"] * (suffix != ".pdf"):
        assert any(kind in warning for warning in document.warnings)
