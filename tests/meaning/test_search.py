"""Checks with the real encoder and the package's judge."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from meaning_support import MILL, encoder  # noqa: F401
from prose import prose, write

import retold
from retold.learning.network import Network
from retold.meaning import leads
from retold.meaning.codes import NAME
from retold.meaning.library import Library, Reader
from retold.meaning.queries import Sought, look_up
from retold.meaning.regions import Region, align
from retold.meaning.search import judged_chains, sketches
from retold.search.store import opened

pytestmark = pytest.mark.usefixtures("encoder")

BEFORE = (
    "I think that every pupil should learn to cook before leaving school. It saves money, and it is healthier "
    "than buying lunch. My brother could not boil an egg until he was twenty, and he lived on toast."
)
AFTER = (
    "I also believe that lessons should start later in the morning. Teenagers need more sleep than they get. "
    "Nobody can do algebra at eight o'clock after an hour on the bus, however good the teacher is."
)
FIRE = [
    "A fire destroyed a furniture warehouse in Tarnwick on Monday night. Sixty firefighters worked until dawn to "
    "keep it from nearby houses. Nobody was hurt, but thirty families spent the night in a school hall. The owner, "
    "Dora Pell, said that she had lost her whole spring stock. Police do not think that it was started on purpose.",
    "Tarnwick woke on Tuesday to the smell of smoke and a closed high street. Residents of Mill Lane told of being "
    "roused by officers at midnight. Investigators are looking at a faulty heater in Pell's furniture store, of "
    "which only the walls stand. The council has promised help for the twelve people who worked there. The fire "
    "service, which sent ten engines, reported no injuries.",
]
SOURCE = " ".join(MILL["en"])


def checked(tmp_path, text, **sources):
    documents = write(tmp_path / "documents", essay=text)
    (document,) = retold.check(
        documents, sources=write(tmp_path / "sources", **sources), meaning=True
    ).documents
    return document


def marked(document):
    return [document.text[each.start : each.end] for each in document.passages]


@pytest.mark.parametrize("language", ["de", "zh", "ar"])
def test_a_translation_is_found_sentence_by_sentence(tmp_path, language):
    source = ("" if language == "zh" else " ").join(MILL[language])
    document = checked(tmp_path, f"{BEFORE} {SOURCE} {AFTER}", mill=source, fire=FIRE[0])
    (passage,) = document.passages
    assert (passage.wording, passage.source_language) == ("translated", language)
    pairs = [(document.text[a:b], source[c:d]) for a, b, c, d in passage.sentences]
    assert pairs == list(zip(MILL["en"], MILL[language], strict=True))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_document_that_is_nothing_but_a_translation(tmp_path, language):
    text = ("" if language == "zh" else " ").join(MILL[language])
    assert marked(checked(tmp_path, text, mill=" ".join(MILL["de"]))) == [text]


def test_a_rewrite_that_the_words_miss_is_found(tmp_path):
    rewrite = " ".join(MILL["reworded"])
    document = checked(tmp_path, f"{BEFORE} {rewrite} {AFTER}", mill=SOURCE, fire=FIRE[0])
    assert marked(document) == [rewrite]
    assert document.passages[0].wording == "paraphrased"
    assert not retold.check(tmp_path / "documents", sources=tmp_path / "sources").documents[0].passages


def test_a_passage_that_lacks_its_last_full_stop_does_not_take_in_the_next_sentence(tmp_path):
    document = checked(tmp_path, f"{BEFORE} {SOURCE[:-1]} {AFTER}", mill=" ".join(MILL["de"]))
    assert marked(document) == [SOURCE[:-1]]


def test_copies_of_a_source_do_not_hide_it(tmp_path):
    copies = {f"mill{number}": " ".join(MILL["de"]) for number in range(15)}
    assert marked(checked(tmp_path, f"{BEFORE} {SOURCE} {AFTER}", **copies)) == [SOURCE]


def test_a_place_deep_in_a_long_source_is_found(tmp_path):
    filler = " ".join(
        f"Am Tag {day} zählte der Hafenmeister {day * 7} Boote und schrieb es auf." for day in range(400)
    )
    source = f"{filler} {' '.join(MILL['de'])} {filler}"
    (passage,) = checked(tmp_path, f"{BEFORE} {SOURCE} {AFTER}", book=source).passages
    assert passage.source_text == " ".join(MILL["de"])


def test_two_reports_of_one_event_are_no_reuse(tmp_path):
    assert not checked(tmp_path, FIRE[1], other=FIRE[0]).passages


def test_ignored_text_matches_nothing(tmp_path):
    documents = write(tmp_path / "documents", essay=f"{SOURCE} {AFTER}")
    sources, prompt = (
        write(tmp_path / "sources", mill=" ".join(MILL["de"])),
        write(tmp_path / "prompt", text=SOURCE),
    )
    assert not retold.check(documents, sources=sources, ignore=prompt, meaning=True).documents[0].passages


def test_classmates_who_share_a_translation_are_both_traced_to_its_source(tmp_path):
    documents = write(tmp_path / "documents", ann=f"{BEFORE} {SOURCE}", ben=f"{SOURCE} {AFTER}")
    sources = write(tmp_path / "sources", mill=" ".join(MILL["de"]))
    for document in retold.check(documents, sources=sources, as_class=True, meaning=True).documents:
        assert str(sources / "mill.txt") in {
            each.source for each in document.passages + document.alternatives
        }


def test_odd_texts_are_checked_without_a_match(tmp_path):
    texts = {
        "word": "Mill",
        "marks": "a " + "?!. " * 200,
        "run": "x" * 5000,
        "numbers": "1 2 3 " * 500,
        "own": BEFORE,
    }
    findings = retold.check(write(tmp_path / "class", **texts), meaning=True)
    assert len(findings.documents) == len(texts)
    assert not findings.links


def test_an_index_gains_vectors_without_its_files_and_finds_the_same(tmp_path):
    sources, index = write(tmp_path / "sources", mill=" ".join(MILL["de"]), fire=FIRE[0]), tmp_path / "index"
    documents = write(tmp_path / "documents", essay=f"{BEFORE} {SOURCE} {AFTER}")
    retold.build_index(sources, index)
    shutil.rmtree(sources)
    before = retold.check(documents, index=index, meaning=True).documents
    retold.build_index((), index, meaning=True)
    with opened(index) as stored:
        assert len(list(stored.blobs(NAME))) == 2
    assert retold.check(documents, index=index, meaning=True).documents == before
    assert marked(before[0]) == [SOURCE]


def test_stored_vectors_and_a_stored_model_of_format_1(tmp_path):
    stored, index = Path(__file__).parents[1] / "stored", tmp_path / "index"
    shutil.unpack_archive(stored / "index-3-vectors-1.tar.gz", index, filter="data")
    with opened(index) as unpacked:
        assert not unpacked.lacking(NAME)
    documents = write(tmp_path / "documents", essay=f"{BEFORE} {SOURCE} {AFTER}")
    findings = retold.check(documents, index=index, meaning=True, meaning_judge=stored / "meaning-1.npz")
    assert marked(findings.documents[0]) == [SOURCE]


def looked_up(encoder, text, sources):  # noqa: F811
    reader = Reader(encoder)
    library = Library.of_texts(sources, reader)
    ((query,),) = look_up([Sought(text)], library, reader)
    return query, library, reader


def test_only_the_best_of_many_doubtful_leads_are_followed_but_all_likely_ones(encoder):  # noqa: F811
    query, library, reader = looked_up(encoder, prose(0, 1000), [prose(each, 150) for each in range(1, 80)])

    def followed(logit):
        always = Network(np.zeros((1, leads.FEATURES + 1), np.float32), np.array([0, logit], np.float32))
        return len(list(sketches(query, library, reader, always)))

    assert 0 < followed(0) <= 24 + len(query.windows) // 4 < followed(5)


def test_many_sentences_on_the_subject_of_one_short_entry_are_no_translation_of_it(encoder):  # noqa: F811
    riders = ["prince", "miller", "soldier", "farmer", "bishop", "doctor", "hunter", "pedlar"]
    text = " ".join(f"The {each} saddled his horse and rode away on horseback." for each in riders)
    query, _, reader = looked_up(
        encoder, text, [entry := "Reiter: wer ein Pferd sattelt und zu Pferde reitet."]
    )
    region = Region(query, 0, reader.read([entry])[0], (0, len(query.sentences)), (0, 1))
    align([region], reader)
    region.chains = [np.array([[row, 0] for row in range(len(riders))])]
    assert not list(judged_chains(region))
    region.chains = [region.chains[0][:4]]
    assert len(list(judged_chains(region))) == 1


def test_a_long_document_has_more_than_a_few_leads_in_a_large_library(encoder):  # noqa: F811
    query, library, reader = looked_up(encoder, prose(0, 1000), [prose(each, 150) for each in range(1, 80)])
    by_cosine = np.eye(1, leads.FEATURES + 1, dtype=np.float32)
    unlikely = Network(by_cosine, np.array([0.1, -5], np.float32))
    large = replace(query, hits=query.hits._replace(searched=1_000_000))
    few, more = (len(list(sketches(each, library, reader, unlikely))) for each in (query, large))
    assert 0 < few <= 8 < more
