import json
import random

import pytest

from retold.errors import RetoldError
from retold.files.pairs import read_pairs, text_files
from retold.pan.annotations import read_annotation, write_annotation
from retold.pan.cases import Case, Span
from retold.studies.corpora import obfuscation, pan_pc, webis
from retold.studies.corpora.documents import Document
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.pairs import cut_pairs
from retold.studies.corpora.store import read_cases, read_documents, write_corpus


def name(role, number):
    return f"{role}-document{number:05}.txt"


def write_document(folder, role, number, sources=()):
    path = folder / name(role, number)
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f"\ufeff{role}\r\n{number}".encode())
    cases = [Case(Span(path.name, 0, 3), Span(name("source", each), 0, 3), "low") for each in sources]
    write_annotation(path.with_suffix(".xml"), path.name, cases, "plagiarism")


def test_a_whole_corpus_and_a_repack_give_the_same_selection(tmp_path):
    whole, repack = tmp_path / "whole", tmp_path / "repack"
    for folder in (whole / "external-analysis-corpus/part1", repack):
        write_document(folder, "source", 1)
        write_document(folder, "suspicious", 1, [2])
        write_document(folder, "suspicious", 3, [2, 1])
    write_document(whole / "external-analysis-corpus/part2", "source", 2)
    write_document(whole / "external-analysis-corpus/part2", "suspicious", 2, [2])
    write_document(whole / "external-analysis-corpus/part2", "suspicious", 4, [1])
    write_document(whole / "intrinsic-analysis-corpus/part1", "suspicious", 1)
    select = {"sources": 1, "suspicious": 1, "reusing": 3}
    read = list(pan_pc.read(whole, select))
    assert read == list(pan_pc.read(repack, select))
    assert [document.text for document, _ in read] == ["source\r\n1", "suspicious\r\n1", "suspicious\r\n3"]

    write_corpus(tmp_path / "corpus.parquet", read)
    assert list(read_documents(tmp_path / "corpus.parquet")) == [document for document, _ in read]
    assert read_cases(tmp_path / "corpus.parquet") == [case for _, cases in read for case in cases]


def test_annotation_of_pan_pc_10(samples):
    found = read_annotation(samples / "pan-pc-10-xml/suspicious-document00001.xml")
    assert len(found.cases) == 6
    assert found.cases[0] == Case(
        Span(name("suspicious", 1), 1269, 4699), Span(name("source", 7076), 422, 3872), "high"
    )
    assert read_annotation(samples / "pan-pc-10-xml/suspicious-document00004.xml").cases == []


@pytest.mark.parametrize(
    ("attributes", "kind"),
    [
        ('name="artificial-plagiarism" translation="false" obfuscation="low"', "low"),
        ('name="artificial-plagiarism" translation="true" obfuscation="none"', "translated"),
        ('name="plagiarism" type="simulated"', "simulated"),
    ],
)
def test_kinds_of_case_in_each_edition(tmp_path, attributes, kind):
    feature = f'<feature {attributes} this_offset="1" this_length="2"/>'
    (tmp_path / "a.xml").write_text(f'<document reference="a.txt">{feature}</document>')
    assert read_annotation(tmp_path / "a.xml").cases == [Case(Span("a.txt", 1, 3), None, kind)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<document reference="a.txt"><feature', "broken XML"),
        ('<!DOCTYPE d [<!ENTITY e "x">]><document reference="&e;"/>', "broken XML"),
        ('<document reference="a"><feature name="plagiarism"/></document>', "'this_offset' is missing"),
        ('<d reference="a"><f name="plagiarism" this_offset="-1" this_length="2"/></d>', "bad offset"),
    ],
)
def test_bad_annotation_names_the_file_and_cause(tmp_path, content, cause):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(RetoldError, match=rf"a\.xml: .*{cause}"):
        read_annotation(tmp_path / "a.xml")


def test_webis_keeps_writer_and_verdict(tmp_path):
    for number, verdict in ((10, "No"), (2, "Yes")):
        (tmp_path / f"{number}-metadata.txt").write_text(f"WorkerId: W{number}\r\nParaphrase: {verdict}\r\n")
        (tmp_path / f"{number}-original.txt").write_text("old words")
        (tmp_path / f"{number}-paraphrase.txt").write_text("new")
    cases = [case for _, found in webis.read(tmp_path) for case in found]
    assert cases[0] == Case(Span("2-paraphrase.txt", 0, 3), Span("2-original.txt", 0, 9), "simulated", "W2")
    assert cases[1].kind == "rejected"


def test_unusable_cases_are_named_and_counted(caplog):
    documents = [Document("new", "suspicious", "one two ..."), Document("old", "source", "uno dos")]
    cases = [
        Case(Span("new", 4, 7), Span("old", 4, 7)),
        Case(Span("new", 0, 3), Span("old", 4, 8)),
        Case(Span("new", 8, 11), Span("old", 0, 3)),
        Case(Span("new", 0, 3), Span("absent", 0, 3)),
    ]
    dataset = cut_pairs(cases, documents)
    assert [(pair.original, pair.rewritten) for pair in dataset.pairs] == [("dos", "two")]
    assert dataset.skipped == {"offset past the end": 1, "empty segment": 1, "source not in the corpus": 1}
    assert caplog.messages == [
        "skipped new:0: offset past the end (8, but old ends at 7)",
        "skipped new:8: empty segment (the rewritten text has no words)",
    ]


OWN = [("It rained, all day", "A wet café day", "a"), ("NA", "007", "")]
CSV = 'original,rewritten,group\n"It rained, all day",A wet café day,a\nNA,007,\n'


@pytest.mark.parametrize(
    ("filename", "content"),
    [
        ("p.csv", CSV.encode()),
        ("p.CSV", CSV.replace("\n", "\r\n").encode("utf-8-sig")),
        ("p.csv", ("My pairs\n\n" + CSV + ",,\n\n").encode("cp1252")),
        ("p.csv", " Group ;Rewritten;ORIGINAL;\nA;A wet café day;It rained, all day;\n;007;NA;".encode()),
        (
            "p.txt",
            "original\trewritten\tgroup\rIt rained, all day\tA wet café day\ta\rNA\t007".encode("utf-16"),
        ),
        (
            "p.jsonl",
            "\n\n".join(
                json.dumps({"Original": a, "rewritten": b, "group": c or None}) for a, b, c in OWN
            ).encode(),
        ),
    ],
)
def test_own_pairs_however_they_were_saved(tmp_path, filename, content):
    (tmp_path / filename).write_bytes(content)
    assert [(p.original, p.rewritten, p.writer) for p in read_pairs(tmp_path / filename).pairs] == OWN


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("p.csv", "source,copy\na,b", "no header line with the columns"),
        (
            "p.csv",
            "original,rewritten\nIt rained, all day,wet",
            "line 2: broken CSV .more cells than columns",
        ),
        ("p.csv", 'original,rewritten\n"never closed,b\nc,d', "broken CSV"),
        ("p.csv", "original,rewritten,Original\na,b,c", "two columns named `original`"),
        ("p.jsonl", '{"original": "a"}', "line 1: has no field `rewritten`"),
        ("p.jsonl", '\n{"original": "a",', "line 2: not one JSON object a line"),
        ("p.jsonl", '{"original": ["a"], "rewritten": "b"}', "must be text"),
    ],
)
def test_bad_own_pairs_name_the_line_and_cause(tmp_path, filename, content, cause):
    (tmp_path / filename).write_text(content)
    with pytest.raises(RetoldError, match=f"{filename}.*{cause}"):
        read_pairs(tmp_path / filename)


def test_own_text_is_found_in_subfolders(tmp_path):
    (tmp_path / "sub").mkdir()
    for each in ("a.txt", "sub/B.TXT", "._a.txt", "c.pdf"):
        (tmp_path / each).touch()
    assert text_files(tmp_path) == [tmp_path / "a.txt", tmp_path / "sub/B.TXT"]


def test_shared_content_is_found_by_words_alone():
    shared = SharedContent(["a b c d e f g h i j", "p q r s t u", "of the"], run=8)
    assert shared.found_in("Before. C, d\ne F g--h i j; after")
    assert not shared.found_in("c d e f g h i, then j")
    assert shared.found_in("so p q r s t u ended")
    assert not shared.found_in("one of the things that any book might say")


TAGGED = [(f"w{index}", ["NOUN", "DET", "VERB"][index % 3]) for index in range(60)]


def test_the_shuffle_keeps_words_and_the_order_of_tags():
    edited = obfuscation.tag_preserving_shuffle(TAGGED, 0.5, random.Random(0))
    assert edited != TAGGED and sorted(edited) == sorted(TAGGED)
    assert [tag for _, tag in edited] == [tag for _, tag in TAGGED]


def test_word_variation_replaces_only_content_words():
    edited = obfuscation.word_variation(TAGGED[:3], 1, random.Random(0), {"w0": ["x"], "w1": ["y"]})
    assert [word for word, _ in edited] == ["x", "w1", "w2"]


def test_text_operations_edit_no_more_than_their_rate():
    edited = obfuscation.text_operations(TAGGED, 0.2, random.Random(0))
    assert 48 <= len(set(edited) & set(TAGGED)) < 60
