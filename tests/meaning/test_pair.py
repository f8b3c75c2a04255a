import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from meaning_support import MILL, OWN, encoder  # noqa: F401
from prose import prose

import retold
from retold.alignment.aligner import Passage
from retold.alignment.reading import read
from retold.cli import main
from retold.meaning.pair import matcher, passages
from retold.meaning.pair.model import load_model

BEFORE, AFTER = f"{prose(1, 80)} {OWN} ", f" {prose(2, 80)}"
ENGLISH = " ".join(MILL["en"])
ESSAY = BEFORE + ENGLISH + AFTER


def joined(version):
    return ("" if version == "zh" else " ").join(MILL[version])


def pairs_of(passage, text, source):
    return [(text[a:b], source[c:d]) for a, b, c, d in passage.sentences]


@pytest.mark.parametrize(
    ("version", "label"),
    [
        ("de", "translated from German"),
        ("zh", "translated from Chinese"),
        ("ar", "translated from Arabic"),
        ("reworded", "paraphrased"),
    ],
)
def test_what_words_miss_is_found_sentence_by_sentence(version, label):
    source = joined(version)
    assert retold.align(ESSAY, source) == []
    (passage,) = retold.align(ESSAY, source, meaning=True)
    assert ESSAY[passage.start : passage.end] == ENGLISH
    assert pairs_of(passage, ESSAY, source) == list(zip(MILL["en"], MILL[version], strict=True))
    assert passage.label == label


def test_layout_makes_no_difference():
    source = joined("de")
    (plain,) = retold.align(ESSAY, source, meaning=True)
    assert retold.align(ESSAY.replace(" ", "\n"), source.replace(". ", ".\n"), meaning=True) == [plain]


def test_another_text_on_the_subject_is_not_aligned():
    other = (
        "Tide mills were once common along this coast, and a handful still stand. They were costly to keep up, "
        "as salt water rots timber and silt fills a pond within a generation. Most of them ground corn for nearby "
        "farms. Steam engines, which could run at any hour, put nearly all of them out of business by 1900. "
        "The one at Orlebeck can be reached by a footpath from the church."
    )
    assert retold.align(ENGLISH, other, meaning=True) == []
    assert retold.align(other, joined("de"), meaning=True) == []


def test_a_copy_keeps_the_ends_that_words_give_it():
    source = f"{prose(3, 60)} {ENGLISH} {prose(4, 60)}"
    (passage,) = retold.align(ESSAY, source, meaning=True)
    assert [passage] == retold.align(ESSAY, source)
    assert passage.label == "shared wording"


@pytest.mark.parametrize("text", ["", " \n", "?!", "Mill.", "\ud800 mill"])
def test_a_text_with_next_to_nothing_has_no_passage(text):
    assert retold.align(text, ENGLISH, meaning=True) == retold.align(ENGLISH, text, meaning=True) == []


def test_a_long_text_is_compared_in_parts(monkeypatch):
    text, source = f"{prose(5, 400)} {ENGLISH}", joined("de")
    monkeypatch.setattr(passages, "_MOST_CELLS", 5 * 20)
    (passage,) = retold.align(text, source, meaning=True)
    assert pairs_of(passage, text, source) == list(zip(MILL["en"], MILL["de"], strict=True))


def test_a_text_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(matcher, "MOST_CHARACTERS", len(ENGLISH))
    with pytest.raises(retold.RetoldError, match=r"the source has .* limit for aligning by meaning"):
        retold.align(ENGLISH, ESSAY, meaning=True)


def by_meaning(start, end, source_start):
    """Of sentences that have 100 characters on each side."""
    shift = source_start - start
    sentences = tuple((at, at + 100, at + shift, at + shift + 100) for at in range(start, end, 100))
    return Passage(start, end, source_start, end + shift, 0.6, sentences=sentences)


def test_the_rest_of_a_sentence_that_words_have_found_adds_nothing():
    copy = Passage(160, 400, 160, 400, 0.9)
    assert passages.combine("", [copy], [by_meaning(100, 400, 100)]) == [copy]


def test_a_passage_by_meaning_takes_in_the_words_that_it_extends():
    new = by_meaning(200, 700, 200)
    found = passages.combine("", [Passage(100, 400, 100, 400, 0.9)], [new])
    assert found == [Passage(100, 700, 100, 700, 0.9, sentences=new.sentences)]


def test_words_from_elsewhere_in_the_source_keep_what_is_left_of_them():
    new = by_meaning(400, 900, 5000)
    found = passages.combine("", [Passage(0, 500, 0, 500, 0.9), Passage(850, 950, 900, 1000, 0.9)], [new])
    assert found == [Passage(0, 400, 0, 500, 0.9), new]


def test_a_list_of_references_is_left_out():
    references = "\n\nReferences\n\n" + "\n".join(
        f"{name}, A. ({year}). The tide mills of the {coast} coast and their ponds. Mill Studies, 12(3), 45-67."
        for name, year, coast in [
            ("Oakes", 1998, "Frisian"),
            ("Brandt", 2004, "Breton"),
            ("Lindqvist", 2011, "Baltic"),
        ]
    )
    text, source = prose(1, 80) + references, prose(2, 80) + references
    assert retold.align(text, source)
    assert retold.align(text, source, meaning=True) == []


def test_a_model_of_format_1(encoder):  # noqa: F811
    model = load_model(Path(__file__).parents[1] / "stored" / "meaning-pair-1.npz")
    (passage,) = matcher.Matcher(encoder.encode, model)(read(ESSAY), read(joined("de")), [])
    assert ESSAY[passage.start : passage.end] == ENGLISH


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("essay.txt").write_text(ESSAY, encoding="utf-8")
    Path("mill.txt").write_text(joined("de"), encoding="utf-16")
    Path("copy.txt").write_text(ENGLISH, encoding="utf-8")
    Path("pairs").write_text("essay.txt mill.txt\nessay.txt copy.txt\n")


def test_the_command_prints_the_sentences_side_by_side(files, capsys):
    assert main(["align", "essay.txt", "mill.txt", "--meaning"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("essay.txt: 1 passage from mill.txt\n\n1. translated from German, score ")
    assert f"   text:   {MILL['en'][1]}\n   source: {MILL['de'][1]}\n" in printed


def test_a_list_of_pairs_gets_labels_only_for_meaning(files):
    assert main(["align", "pairs", ".", ".", "out", "--meaning"]) == 0
    labels = [
        [feature.get("label") for feature in ElementTree.parse(f"out/essay-{name}.xml").getroot()]
        for name in ("mill", "copy")
    ]
    assert labels == [["translated from German"], [None]]


def test_a_folder_without_the_encoder_is_named(files, capsys):
    assert main(["align", "pairs", ".", ".", "out", "--meaning-model", "nowhere"]) == 1
    assert "nowhere: not a folder" in capsys.readouterr().err
    with pytest.raises(retold.RetoldError, match="without meaning=True"):
        retold.align(ESSAY, ENGLISH, meaning_model="nowhere")


def test_without_the_switch_nothing_of_the_extra_is_imported(files):
    script = (
        "import sys, retold.cli; retold.cli.main(['align', 'essay.txt', 'mill.txt']); retold.align('a', 'b');"
        "assert not {'ctranslate2', 'tokenizers', 'huggingface_hub', 'safetensors'} & sys.modules.keys()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "no passages" in done.stdout and "--meaning finds" in done.stdout
