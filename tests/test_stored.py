"""Files that users made with an earlier release. Never regenerate them: add one for each new format."""

import os
import shutil
from pathlib import Path

import pytest
from prose import prose, write
from scan_support import garble, planted

import retold
from retold.search.store import opened
from retold.studies.evaluation.record import Record

STORED = Path(__file__).with_name("stored")
TEXT, _ = planted(prose(1, 700), garble(prose(100, 120)))


def unpack(name, folder):
    shutil.unpack_archive(STORED / f"{name}.tar.gz", folder, filter="data")
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(params=["as it is", "converted"])
def stored_index(request, tmp_path):
    """An index that is only read must stay as it is, and needs no permission to write."""
    folder, before = tmp_path / "index", {}

    def prepared(name):
        unpack(name, folder)
        if request.param == "converted":
            assert retold.build_index((), folder).dropped == 0
            assert not list(folder.glob("*.mdb"))
        before.update(contents(folder))
        for path in (*folder.iterdir(), folder):
            path.chmod(0o500)
        return folder

    yield prepared
    for path in (folder, *folder.iterdir()):
        path.chmod(0o700)
    assert contents(folder) == before


def test_an_index_of_format_1(tmp_path, stored_index):
    essay = write(tmp_path, essay=f"{prose(0)} {(STORED / 'index-1.txt').read_text('utf-8')}") / "essay.txt"
    (passage,) = retold.check(essay, index=stored_index("index-1")).documents[0].passages
    assert (passage.source, passage.wording) == ("index-1.txt", "verbatim")


@pytest.mark.parametrize("version", [2, 3])
def test_an_index_with_pages_and_warnings(tmp_path, stored_index, version):
    sentence = (STORED / "index-1.txt").read_text("utf-8").split(". ")[1]
    essay = write(tmp_path / "e", essay=f"{prose(0)} {sentence}.")
    findings = retold.check(essay, index=stored_index(f"index-{version}"))
    (passage,) = findings.documents[0].passages
    assert (passage.source, passage.wording, passage.source_page) == ("walls.pdf", "verbatim", 2)
    assert findings.source_warnings == {"walls.pdf": ("Page 3 is a picture, and was not read.",)}


def test_converting_keeps_what_is_held_and_removes_what_was_dropped(tmp_path):
    folder = unpack("index-2-updated", tmp_path / "index")
    assert b"marmalade" in (folder / "data.mdb").read_bytes()
    assert list(retold.build_index((), folder).failures) == ["s/broken.docx"]
    assert not any(b"marmalade" in each for each in contents(folder).values())
    with opened(folder) as index:
        assert [index.path(each) for each in range(len(index))] == ["s/kept.txt", "s/year.zip/member.txt"]
        assert index.text(0) == (STORED / "index-1.txt").read_text("utf-8") * 40
        # So the next update need not read them again.
        assert [len(index.entry(each).stamp.split()) for each in range(2)] == [3, 2]


@pytest.mark.parametrize("pages", [0.1, 2, 5.5, 7])
def test_an_old_index_that_is_cut_short_is_refused_and_left_alone(tmp_path, pages):
    folder = unpack("index-2-updated", tmp_path / "index")
    os.truncate(folder / "data.mdb", int(4096 * pages))
    with pytest.raises(retold.RetoldError, match=r"is damaged .* run `retold index` on the sources again"):
        retold.build_index((), folder)
    assert (folder / "data.mdb").stat().st_size == int(4096 * pages)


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
