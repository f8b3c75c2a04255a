"""Files that users made with an earlier release. Never regenerate them: add one for each new format."""

import shutil
from pathlib import Path

import pytest
from prose import prose, write
from scan_support import garble, planted

import retold
from retold.studies.evaluation.record import Record

STORED = Path(__file__).with_name("stored")
TEXT, _ = planted(prose(1, 700), garble(prose(100, 120)))


def test_an_index_of_format_1(tmp_path):
    shutil.unpack_archive(STORED / "index-1.tar.gz", tmp_path / "index", filter="data")
    essay = write(tmp_path, essay=f"{prose(0)} {(STORED / 'index-1.txt').read_text('utf-8')}") / "essay.txt"
    (passage,) = retold.check(essay, index=tmp_path / "index").documents[0].passages
    assert (passage.source, passage.wording) == ("index-1.txt", "verbatim")


def test_an_index_of_format_2(tmp_path):
    shutil.unpack_archive(STORED / "index-2.tar.gz", tmp_path / "index", filter="data")
    sentence = (STORED / "index-1.txt").read_text("utf-8").split(". ")[1]
    findings = retold.check(write(tmp_path / "e", essay=f"{prose(0)} {sentence}."), index=tmp_path / "index")
    (passage,) = findings.documents[0].passages
    assert (passage.source, passage.wording, passage.source_page) == ("walls.pdf", "verbatim", 2)
    assert findings.source_warnings == {"walls.pdf": ("Page 3 is a picture, and was not read.",)}


def test_a_direction_model_of_format_1():
    found = retold.direction(
        prose(0, 80), prose(0, 80).replace(" the ", " a "), model=STORED / "direction-1.npz"
    )
    assert found.probability == pytest.approx(0.9854, abs=1e-4)
    assert "resemble shuffled words" in found.evidence[0]


def test_a_scan_model_of_format_1():
    marks = retold.scan(TEXT, model=STORED / "scan-1.npz").passages
    assert [(mark.start, mark.end, mark.score) for mark in marks] == [
        (2484, 3931, pytest.approx(0.9977, abs=1e-4))
    ]


def test_an_alignment_model_of_format_1():
    (passage,) = retold.align(TEXT, prose(100), model=STORED / "alignment-1.npz")
    assert (passage.start, passage.end, passage.source_start, passage.source_end) == (2484, 3931, 0, 1446)


def test_a_record_of_format_1():
    record = Record.read(STORED / "record-1.json")
    assert (record.metrics["pairs"], record.folds["pairs"], record.parameters["seed"]) == (
        400,
        [98, 101, 96, 105],
        2012,
    )


def test_a_search_model_of_format_1(tmp_path):
    folder = write(tmp_path, essay=TEXT, book=prose(100))
    (document,) = retold.check(
        folder / "essay.txt", sources=folder / "book.txt", model=STORED / "search-1.npz"
    ).documents
    assert [each.start for each in document.passages] == [pytest.approx(2484, abs=40)]
