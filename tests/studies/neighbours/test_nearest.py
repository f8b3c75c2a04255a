import random

import numpy as np
import pytest
from sklearn.metrics import average_precision_score
from sklearn.metrics.pairwise import cosine_similarity

from retold.errors import RetoldError
from retold.neighbours.word_space import WordSpace, train
from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document
from retold.studies.evaluation.average_precision import interval, resampled_average_precision
from retold.studies.neighbours import nearest as neighbours
from retold.studies.neighbours.excerpts import draw_trials
from retold.studies.neighbours.nearest import SCORES, Sentences, nearest, topic_weights
from retold.text.words import words

VOCABULARY = [f"word{number}" for number in range(300)]


def lines(count, seed):
    rng = random.Random(seed)
    return [f"The {' '.join(rng.sample(VOCABULARY, 8))}." for _ in range(count)]


def document(texts):
    styles = [[random.Random(f"{text}{n}").random() < 0.4 for n in range(19)] for text in texts]
    return Sentences.of(texts, np.array(styles))


@pytest.fixture(scope="module")
def space():
    corpus = [*lines(300, 0), "we saw a yellow car pass", "we saw a green car pass"]
    return train(lambda: corpus, 3000, 8, 2, 1000)


def vector(space, text):
    hashes = words(text).hashes
    return space.centroids(hashes, np.array([0, len(hashes)]), np.ones(len(hashes), np.float32))[0]


def test_words_in_the_same_contexts_are_alike_and_others_are_not(space):
    assert vector(space, "yellow") @ vector(space, "green") == pytest.approx(1)
    assert abs(vector(space, "yellow") @ vector(space, "word1")) < 0.15


def test_a_context_vector_sums_the_index_vectors_in_its_window():
    space, unknown = (train(lambda text=text: [text], 3000, 8, 2, 10) for text in ("a b c d e f", "z"))
    assert np.count_nonzero(vector(unknown, "a")) == 8 and vector(unknown, "a").sum() == pytest.approx(0)
    np.testing.assert_allclose(vector(space, "c"), vector(unknown, "a b d e"), atol=1e-6)


def test_a_stored_space_gives_the_same_similarities(space, tmp_path):
    space.save(tmp_path / "space.npz")
    assert vector(WordSpace.load(tmp_path / "space.npz"), "the word7") @ vector(space, "the word7") > 0.999


def test_the_papers_scores_match_brute_force(space):
    text, source = lines(20, 1), lines(30, 2)
    found = nearest(document(text), [document(source[:10]), document(source[10:])], space)
    centroids = ([vector(space, line) for line in each] for each in (text, source))
    np.testing.assert_allclose(found["semantic"], cosine_similarity(*centroids).max(axis=1), atol=2e-5)
    styles = cosine_similarity(document(text).styles, document(source).styles)
    np.testing.assert_allclose(found["stylometric"], styles.max(axis=1), atol=2e-5)


def test_scores_do_not_depend_on_the_size_of_blocks(space, monkeypatch):
    text, source = document(lines(23, 1)), document(lines(31, 2))
    whole = nearest(text, [source], space)
    monkeypatch.setattr(neighbours, "BLOCK", 5)
    for name, scores in nearest(text, [source], space).items():
        np.testing.assert_allclose(scores, whole[name], atol=2e-5)


def test_sequence_tells_a_copied_run_from_a_lone_match(space):
    source, own = lines(40, 2), lines(15, 1)
    found = nearest(
        document([*own[:5], source[3], *own[5:10], *source[20:25], *own[10:]]), [document(source)], space
    )
    assert all((found[name][11:16] == 1).all() for name in SCORES)
    assert found["combined"][5] == 1 > found["sequence"][5] > found["sequence"][[10, 16]].max()


def test_the_lexical_score_does_not_take_a_word_for_one_with_the_same_contexts(space):
    found = nearest(document(["yellow", "green"]), [document(["green"])], space)
    assert found["topical"] == pytest.approx([1, 1]) and found["lexical"] == pytest.approx([0, 1], abs=0.2)


def test_a_word_weighs_more_where_it_is_the_topic(space):
    weights, _ = topic_weights(words("the yellow").hashes, words("the yellow word1").hashes, space)
    assert weights[1] > 3 * weights[0] > 0


def test_average_precision_matches_scikit_learn_with_ties():
    rng = np.random.default_rng(0)
    positive = rng.random(400) < 0.3
    scores = (rng.random(400) + positive / 2).round(1)
    value, low, high = interval(resampled_average_precision(scores, positive, np.arange(400) // 10))
    assert low < value == pytest.approx(average_precision_score(positive, scores)) and value < high


def corpus():
    """Each suspicious document copies ten sentences from its own source, and one from an absent source."""
    documents, cases = [], []
    for number, kind in enumerate(["none", "low", "high"]):
        source, before, after = (" ".join(lines(200, f"{part}{number}")) + " " for part in "abc")
        start = source.index(lines(200, f"a{number}")[150])
        passage, stray = " ".join(lines(200, f"a{number}")[150:160]), "From a book that is absent."
        name, end = f"text{number}", len(before) + len(passage)
        documents += [
            Document(f"source{number}", "source", source),
            Document(name, "suspicious", f"{before}{passage} {stray} {after}"),
        ]
        cases.append(
            Case(Span(name, len(before), end), Span(f"source{number}", start, start + len(passage)), kind)
        )
        cases.append(Case(Span(name, end + 1, end + 1 + len(stray)), Span("absent", 0, 9), "low"))
    return lambda: documents, cases


def test_excerpts_keep_the_case_and_its_source_within_the_cap():
    trials, table = draw_trials(*corpus(), count=3, others=1, cap=300, seed=0)
    parts = dict(iter(table.groupby("excerpt")))
    assert all(280 < len(words(" ".join(part["text"]))) <= 300 for part in parts.values())
    assert [trial.kind for trial in trials] == ["none", "low", "high"]
    for trial in trials:
        text, true, other = (parts[name] for name in (trial.document, *trial.candidates))
        assert text["label"].value_counts()[[trial.kind, "unknown"]].tolist() == [10, 1]
        assert text["text"].isin(true["text"]).equals(text["label"] == trial.kind)
        assert not text["text"].isin(other["text"]).any()


def test_too_few_documents_are_refused():
    with pytest.raises(RetoldError, match="is 4, but only 3 have a usable case"):
        draw_trials(*corpus(), count=4, others=1, cap=300, seed=0)
