import io
import textwrap

import kenlm
import numpy as np
import pandas as pd
import pytest

from retold.errors import RetoldError
from retold.studies.annotation.table import Token, annotate, annotation_table
from retold.studies.corpora.documents import Document
from retold.studies.corpora.overlap import SharedContent
from retold.studies.rewriting import language_model
from retold.studies.rewriting.features import FEATURES, Segments, choose, extract
from retold.studies.rewriting.layout import layout_features
from retold.studies.rewriting.training_text import survey, write_samples
from retold.text.sentences import sentences
from retold.text.word_lists import word_list

# word/lemma/class/tag. In all: 4 sentences, 22 tokens, 18 words, 60 characters.
BY_HAND = [
    "The/the/DET/DT dogs/dog/NOUN/NNS ran/run/VERB/VBD to/to/ADP/IN the/the/DET/DT dog/dog/NOUN/NN "
    "././PUNCT/.",
    "She/she/PRON/PRP can/can/AUX/MD run/run/VERB/VB if/if/SCONJ/IN it/it/PRON/PRP is/be/AUX/VBZ "
    "very/very/ADV/RB hot/hot/ADJ/JJ ././PUNCT/.",
    "Two/two/NUM/CD dogs/dog/NOUN/NNS !/!/PUNCT/.",
    "Oh/oh/INTJ/UH Bethany/Bethany/PROPN/NNP !/!/PUNCT/.",
]
EXPECTED = {
    "F1": 60 / 22,
    "F2": 22 / 4,
    "F3": 9 / 22,  # dogs ran dog run very hot two dogs Bethany
    "F4": 16 / 18,  # "the" and "dogs" come twice
    "F5": 14 / 18,  # "the" and "run" come twice, and "dog" three times
    "F6": 2 / 4,
    "F7": 1 / 4,
    "F8": 1 / 4,
    "F9": 4 / 22,
    "F10": 1 / 22,
    "F11": 2 / 22,
    "F12": 4 / 22,  # the to the it
    "F13": 3 / 22,
    "F14": 9 / 9,  # the to the she can if it is oh
    "F15:the": 2 / 18,
    "F15:if": 1 / 18,
    "F15:whom": 0,
    "F16": 3 / 18,
    "F17": 4,
    "F18": 22,
    "F19": 60,
    "F20": -52,
    "F21": 10 ** (52 / 26),
    "F22": 10 ** (33 / 22),
    "F23": -26,
    "F24": 10 ** (26 / 26),
    "F25": 10 ** (11 / 22),
}


def scores(count, tokens, ends):
    return pd.DataFrame([{"token_log10": tokens, "end_log10": ends, "tokens": 22, "ends": 4}] * count)


def features(table):
    count = table["segment"].nunique()
    by_order = {3: scores(count, -33, -19), 5: scores(count, -11, -15)}
    return extract(Segments(table, by_order, ["the", "if", "whom"], ["the", "to", "it"]))


@pytest.fixture(scope="module")
def by_hand():
    lines = [[Token(*token.split("/"), "", -1, "") for token in line.split()] for line in BY_HAND]
    return features(annotation_table([*((0, line) for line in lines), (1, lines[3][:1])]))


@pytest.mark.parametrize("column", EXPECTED)
def test_each_feature_on_a_case_worked_out_by_hand(by_hand, column):
    assert by_hand.loc[0, column] == pytest.approx(EXPECTED[column])


def test_every_feature_is_covered_and_finite(by_hand):
    assert choose(by_hand.columns, ["all"]) == list(EXPECTED)
    assert np.isfinite(by_hand).all(axis=None)


def test_families_are_the_papers():
    assert choose(EXPECTED, ["simplification"]) == list(EXPECTED)[:8]
    assert choose(EXPECTED, ["morphological"]) == list(EXPECTED)[8:18]
    assert choose(EXPECTED, ["statistical", "F1"]) == ["F1", *list(EXPECTED)[18:]]


def test_an_added_feature_stays_out_of_the_papers_sets(monkeypatch):
    monkeypatch.setitem(FEATURES, "F27", FEATURES["F18"]._replace(name="a researcher's own"))
    columns = [*EXPECTED, "F27"]
    assert choose(columns, ["all"]) == list(EXPECTED) and "F27" not in choose(columns, ["statistical"])
    assert choose(columns, ["added"]) == choose(columns, ["F27"]) == ["F27"]
    assert choose(columns, ["all", "added"]) == columns


def test_layout_changes_only_the_layout_control(spacy_annotator):
    text = 'He said, "it isn\'t far - go on." The well-known road was long, and we walked it slowly.'
    saved = (
        textwrap.fill(text, 20).replace(" - ", "--").replace("'", "’").replace(" ", "  ").replace(",  ", ",")
    )
    table = annotate({0: text, 1: saved}, spacy_annotator)
    first, second = (part.iloc[:, 1:].reset_index(drop=True) for _, part in table.groupby("segment"))
    pd.testing.assert_frame_equal(first, second)
    layout = layout_features(pd.Series([text, saved]))
    assert layout.loc[0].sum() == 0 and layout.loc[1, "line breaks inside sentences"] > 0


def test_finite_verbs_and_word_classes_agree_with_the_gold_treebank(treebank, spacy_annotator):
    gold = [sentence for sentence in treebank if len(sentence) > 5][:1000]
    guessed = spacy_annotator([[token.word for token in sentence] for sentence in gold])
    ours, theirs = (
        features(annotation_table((number // 10, tokens) for number, tokens in enumerate(each)))
        for each in (guessed, gold)
    )
    marked_finite = sum("VerbForm=Fin" in token.feats for sentence in gold for token in sentence)
    assert (theirs["F13"] * theirs["F18"]).sum() == pytest.approx(marked_finite, rel=0.005)
    for column in ("F3", "F7", "F8", "F9", "F10", "F11", "F13", "F14"):
        assert ours[column].corr(theirs[column]) > 0.85, column
        assert ours[column].mean() == pytest.approx(theirs[column].mean(), rel=0.1), column
    assert ours["F6"].mean() == pytest.approx(theirs["F6"].mean(), abs=0.06)


def test_word_lists(tmp_path):
    function_words, stopwords = word_list("function_words"), word_list("stopwords")
    assert 430 <= len(function_words) <= 470 and 100 < len(stopwords) < 200
    assert all(sentences(word) == [[word]] for word in function_words if "'" not in word)
    (tmp_path / "mine.txt").write_bytes("# mine\r\nThe, of;\r\n\r\nN’T\tthe".encode("utf-16"))
    assert word_list("stopwords", tmp_path / "mine.txt") == ["n't", "of", "the"]


def test_language_model_scores_are_kenlms(tmp_path, kenlm_programs):
    lines = [f"the {animal} {act} ." for animal in ("cat", "dog", "hen") for act in ("ran", "sat", "ate it")]
    (tmp_path / "text").write_text("\n".join(lines) + "\n")
    language_model.train(tmp_path / "text", tmp_path / "model", 3, kenlm_programs, "100M", tmp_path)
    found = language_model.score(
        tmp_path / "model", {7: ["the cat ran .", "a dog sat"], 8: ["ran cat . the"]}
    )
    model = kenlm.Model(str(tmp_path / "model"))
    without_ends = model.score("the cat ran .", eos=False) + model.score("a dog sat", eos=False)
    assert found.loc[7, "token_log10"] == pytest.approx(without_ends)
    assert found.loc[7, ["tokens", "ends"]].tolist() == [7, 2]
    assert 10 ** (-found.loc[8].iloc[:2].sum() / 5) == pytest.approx(model.perplexity("ran cat . the"))


def test_training_text_is_exact_and_leaves_out_overlapping_documents():
    segment = "one two three four five six"
    texts = {"copy": f"Leak. {segment.title()}.", "named": "Leak again.", "other": "It's A. Fine. " * 10}
    documents = [Document(name, "source", text) for name, text in texts.items()]
    found = survey(documents, SharedContent([segment], 6), {"named"}, threads=1)
    clean, leaky = io.StringIO(), io.StringIO()
    tokens = write_samples(
        documents, [(clean, found.draw(7, 0, True)), (leaky, found.draw(None, 0, False))], 1
    )
    assert clean.getvalue() == "it 's a . fine .\n" * 7
    assert leaky.getvalue().count("leak") == 2 and tokens[0] == 42
    with pytest.raises(
        RetoldError, match="need 11 sentences, but only 10 are left after excluding 2 documents"
    ):
        found.draw(11, 0, True)
