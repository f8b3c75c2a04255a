import pytest

from retold.studies.annotation.table import annotate, annotation_table
from retold.studies.neighbours.style import STYLE_FEATURES, styles

# For each feature, sentences that have it and near misses that do not.
CASES = {
    "arg": (
        ["It was merely a draft.", "We will win for sure."],
        ["He was sure of the course.", "This is for you."],
    ),
    "cog": (["She remembered the road.", "I think so."], ["That was a fine guess.", "She walked the road."]),
    "com": (
        ["Extraordinary circumstances necessitate reconsideration.", "We ran " + "and ran " * 12 + "."],
        ["Twelve little ladies walked.", "We ran " + "and ran, " * 11 + "home."],
    ),
    "date": (["The bridge opened on 4 March 1890."], ["They may march to the bridge."]),
    "fin": (["It cost $5.", "Prices rose 4%."], ["It cost five dollars."]),
    "fpp": (["We left early.", "That hat is mine."], ["The US closed the mine."]),
    "le": (["John Smith signed it.", "She works for the United Nations."], ["The smith worked in France."]),
    "loc": (["They sailed to France."], ["They spoke French."]),
    "neg": (["I don't agree.", "There is no bread."], ["The note was tied in a knot."]),
    "num": (["She has three cats.", "Turn to page 12."], ["She has several cats."]),
    "pa": (
        ["The children played outdoors.", "He went inside."],
        ["There is paint on the outside of the box."],
    ),
    "pun": (["He came, and she left."], ["He left.", '"He is a well-known man."']),
    "se": (
        ["They want to boldly go.", "That is the town he came from."],
        ["They want to go boldly.", "He came from the town.", "He gave up."],
    ),
    "spp": (["Is this your hat?"], ["The youth was young."]),
    "sub": (["He left because it rained.", "The man who called is gone."], ["He left and it rained."]),
    "ta": (["She will come soon.", "Presently he woke."], ["She took an early train."]),
    "tim": (["The shop shuts at 5 p.m."], ["The shop sells 5 clocks."]),
    "tpp": (["They lost their way."], ["We lost the theme."]),
    "uni": (
        ["The road is 5 km long.", "It weighs 20kg."],
        ["The road is five miles long.", "Write the letter m."],
    ),
}


@pytest.mark.parametrize("feature", STYLE_FEATURES)
def test_each_feature_is_found_and_near_misses_are_not(feature, spacy_annotator):
    having, lacking = CASES[feature]
    found = styles(annotate(dict(enumerate(having + lacking)), spacy_annotator))[feature]
    assert found.tolist() == [True] * len(having) + [False] * len(lacking)


def test_a_phrase_does_not_run_over_two_sentences(spacy_annotator):
    assert not styles(annotate({0: "What we wait for", 1: "Sure people waited."}, spacy_annotator))[
        "arg"
    ].any()


def test_universal_dependencies_as_stanza_gives_them_yield_the_same_styles(treebank, spacy_annotator):
    gold = treebank[:600]
    tagged = spacy_annotator([[token.word for token in sentence] for sentence in gold])
    ours, theirs = (styles(annotation_table(enumerate(each))) for each in (tagged, gold))
    for feature in ("cog", "fpp", "neg", "num", "pa", "se", "spp", "sub", "ta", "tpp"):
        both, either = (ours[feature] & theirs[feature]).sum(), (ours[feature] | theirs[feature]).sum()
        assert both / either > 0.6, feature
