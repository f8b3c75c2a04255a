import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.studies.annotation.spacing import detokenise
from retold.text.normalise import fold, normalise
from retold.text.sentences import MAX_SENTENCE_CHARACTERS, sentences
from retold.text.words import shingles, words

PROSE = '"The well-known café isn\'t fine," said Mr. Lee - twice. Nobody (not one) agreed... Why? I left.'
TRICKY = st.text(alphabet="abÉe\u0301ﬁ…\u200b \n\r\t-—'\"“’.,()_1ß한", max_size=40) | st.text(max_size=20)


@pytest.mark.parametrize(
    "saved",
    [
        textwrap.fill(PROSE, 10),
        textwrap.fill(PROSE, 25).replace("\n", "\r\n"),
        PROSE.replace(" ", "  "),
        PROSE.replace(" ", "\u00a0"),
        PROSE.replace('"The', "“The").replace(',"', ",”").replace("'", "’"),
        PROSE.replace('"', "'"),
        PROSE.replace('"The', "``The").replace(',"', ",''"),
        PROSE.replace(" - ", "--"),
        PROSE.replace(" - ", "—"),
        PROSE.replace(" - ", " – "),
        PROSE.replace("...", "…"),
        PROSE.replace("...", " . . ."),
        PROSE.replace("?", " ?").replace("(", "( "),
        PROSE.replace("fine", "ﬁ\u00adne"),
        PROSE.replace("twice", "_twice_"),
        unicodedata.normalize("NFD", PROSE),
        f"\ufeff\n\n  {PROSE}\n",
    ],
)
def test_layout_and_typography_leave_no_trace(saved):
    assert saved != PROSE
    assert normalise(saved).text == PROSE


@given(TRICKY)
def test_offsets_are_ordered_and_inside_the_text(text):
    for result in (fold(text), normalise(text)):
        starts, ends = result.starts.tolist(), result.ends.tolist()
        assert len(starts) == len(ends) == len(result.text)
        assert starts == sorted(starts) and ends == sorted(ends)
        assert all(0 <= start < end <= len(text) for start, end in zip(starts, ends, strict=True))


@given(TRICKY)
def test_tokens_hold_every_character_once(text):
    tokenised = sentences(text)
    assert all(tokenised)
    assert "".join(map("".join, tokenised)) == normalise(text).text.replace(" ", "")


def test_a_span_maps_back_to_the_text_as_given():
    text = "A  ﬁne\r\n\r\ncafe\u0301--yes"
    result = normalise(text)
    start = result.text.index("fine café")
    assert text[slice(*result.span(start, start + len("fine café")))] == "ﬁne\r\n\r\ncafe\u0301"


def test_sentences_and_tokens():
    assert [" ".join(tokens) for tokens in sentences(PROSE)] == [
        '" The well - known café is n\'t fine , " said Mr. Lee - twice .',
        "Nobody ( not one ) agreed ...",
        "Why ?",
        "I left .",
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("J. S. Mill paid 3.5 pounds in the U.S. Army.", 1),
        ('"Why?" she asked.', 1),
        ("A heading\n\nAnd a line", 1),
        ("It ended.Then it began.", 2),
        ('He said "no." She left.', 2),
        ("", 0),
    ],
)
def test_sentence_counts(text, count):
    assert len(sentences(text)) == count


def test_text_without_punctuation_is_cut_for_the_parser():
    cut = sentences("word " * 2000)
    assert sum(map(len, cut)) == 2000
    assert max(len(" ".join(tokens)) for tokens in cut) <= MAX_SENTENCE_CHARACTERS


def test_spacing_comes_from_the_tokens():
    assert (
        detokenise(sentences('He said ,"it isn\'t( so )" twice .')[0]) == 'He said, "it isn\'t (so)" twice.'
    )


def test_words_ignore_case_and_form_in_any_script():
    text = "ΟΔΟΣ, Cafe\u0301 wal\u200bking!"
    found = words(text)
    assert found.hashes.tolist() == words("οδος café walking").hashes.tolist()
    assert [text[a:b] for a, b in zip(found.starts, found.ends, strict=True)] == text[:-1].replace(
        ",", ""
    ).split(" ")
    assert words("walkingstick").stems[0] == found.stems[2] != words("walked").stems[0]


def test_shingles_depend_on_order():
    runs = shingles(words("a b a b").hashes, 2)
    assert runs[0] == runs[2] != runs[1]
    assert len(shingles(words("a b").hashes, 3)) == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_any_usual_encoding_reads_the_same(tmp_path, encoding):
    text = "The naïve man went to the café.\r\nIt cost “£5” – he said.\n"
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


def test_unreadable_files_are_named(tmp_path):
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(RetoldError, match=r"picture\.txt: not text"):
        read_text(tmp_path / "picture.txt")
    with pytest.raises(RetoldError, match=r"absent\.txt: No such file"):
        read_text(tmp_path / "absent.txt")
