import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import lmdb
import pytest
from prose import prose, write

import retold
from retold.cli import main
from retold.errors import RetoldError
from retold.files.documents import Document
from retold.search import store, update
from retold.search.store import opened

UPDATE = """
import os, resource, signal, sys
from retold.cli import main
from retold.search.store import Index
{}
sys.exit(main(["index", sys.argv[1], "--index", sys.argv[2]]))
"""


@pytest.fixture
def library(tmp_path):
    folder = write(tmp_path / "library", **{f"book{number}": prose(number) for number in range(3)})
    assert astuple(retold.build_index(folder, tmp_path / "index")) == (3, 0, 0, 0, {}, {})
    return folder


def sources_of(library, *numbers):
    essay = write(library.parent, essay=" ".join(prose(number, 80) for number in numbers)) / "essay.txt"
    passages = retold.check(essay, index=library.parent / "index").documents[0].passages
    return [Path(each.source).stem for each in passages]


def updating(library, prelude="", folder=None):
    command = [sys.executable, "-c", UPDATE.format(prelude), folder or library, library.parent / "index"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_later_run_adds_updates_and_drops_only_what_changed(library, monkeypatch):
    write(library, book1=prose(5), new=prose(6))
    (library / "book2.txt").unlink()
    read, real = [], Document.read
    monkeypatch.setattr(Document, "read", lambda path, ocr: read.append(path.stem) or real(path))
    assert astuple(retold.build_index(library, library.parent / "index")) == (1, 1, 1, 1, {}, {})
    assert read == ["book1", "new"]
    assert sources_of(library, 0, 1, 2, 5, 6) == ["book0", "book1", "new"]


def test_an_edit_is_noticed_though_size_and_time_are_as_before(library):
    book = library / "book0.txt"
    before = book.stat()
    book.write_bytes(book.read_bytes()[::-1])
    os.utime(book, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert retold.build_index(library, library.parent / "index").updated == 1


def test_other_folders_stay_and_the_sources_need_not(library):
    retold.build_index(write(library.parent / "library2", extra=prose(7)), library.parent / "index")
    shutil.rmtree(library)
    with pytest.raises(RetoldError, match="no such file or folder"):
        retold.build_index(library, library.parent / "index")
    assert sources_of(library, 1, 7) == ["book1", "extra"]


def test_many_small_updates_are_merged_and_lose_nothing(library):
    for number in range(3, 23):
        retold.build_index(write(library, **{f"book{number}": prose(number)}), library.parent / "index")
    with opened(library.parent / "index") as index:
        assert len(index.segments) <= 8
    assert sources_of(library, *range(23)) == [f"book{number}" for number in range(23)]


def test_an_index_grows_past_its_first_estimate(library, monkeypatch):
    monkeypatch.setattr(store, "_SLACK", 0)
    monkeypatch.setattr(update, "_HEAVY_BYTES", 9000)
    monkeypatch.setattr(Document, "read", lambda path, ocr: Document("", prose(9) * 400))  # as if compressed
    assert retold.build_index(write(library, packed="x"), library.parent / "index").added == 1
    assert (library.parent / "index" / "data.mdb").stat().st_size > 900_000


def test_an_index_inside_its_sources_is_not_one_of_them(library, capsys):
    assert [main(["index", str(library), "--index", str(library / "index")]) for _ in range(2)] == [0, 0]
    assert "0 added, 0 updated, 0 dropped, 3 unchanged, 0 unreadable" in capsys.readouterr().out


def test_an_unreadable_source_is_named_now_and_in_every_check(library, capsys):
    (library / "broken.docx").write_bytes(b"not a zip")
    assert main(["index", str(library), "--index", str(library.parent / "index")]) == 1
    assert "broken.docx: not indexed" in capsys.readouterr().err
    (failed,) = retold.check(library / "book0.txt", index=library.parent / "index").not_checked
    assert (Path(failed.path).name, failed.role) == ("broken.docx", "source")


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("Index.put_catalogue = lambda _: os.kill(os.getpid(), signal.SIGKILL)", -signal.SIGKILL),
        (
            "resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[2] + '/data.mdb') + 9000,) * 2)",
            1,
        ),
    ],
    ids=["killed", "disk full"],
)
def test_a_failed_update_leaves_the_last_good_index(library, fault, status):
    write(library, book0=prose(8), new=prose(9, 3000))
    process = updating(library, fault)
    message = process.communicate()[1]
    assert process.returncode == status and (status < 0 or "is as it was" in message), message
    assert sources_of(library, 0, 8, 9) == ["book0"]
    retold.build_index(library, library.parent / "index")
    assert sources_of(library, 0, 8, 9) == ["book0", "new"]


def test_two_writers_at_once_both_get_their_sources_in(library):
    slow = "import time; put = Index.put_catalogue; Index.put_catalogue = lambda self: (time.sleep(0.5), put(self))"
    writers = [
        updating(library, slow, write(library.parent / f"more{n}", **{f"more{n}": prose(n)})) for n in (8, 9)
    ]
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [("", 0)] * 2
    assert sources_of(library, 0, 8, 9) == ["book0", "more8", "more9"]


def test_a_later_format_or_a_damaged_store_is_refused_by_name(library):
    index = library.parent / "index"
    with lmdb.open(str(index), 1 << 30) as store, store.begin(write=True) as transaction:
        transaction.put(b"retold catalogue", json.dumps({"format": 3}).encode())
    with pytest.raises(RetoldError, match="format 3; this release reads 1"):
        retold.build_index(library, index)
    (index / "data.mdb").write_bytes(b"something else" * 999)
    with pytest.raises(RetoldError, match="index: the index cannot be read"):
        sources_of(library, 0)
