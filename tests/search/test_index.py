"""Updating an index, and what it knows of its sources' files."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import astuple
from pathlib import Path

import pytest
from prose import prose, write

import retold
from retold.cli import main
from retold.errors import RetoldError
from retold.files.archives import File
from retold.files.documents import Document
from retold.search import indexing, origins, update
from retold.search.store import opened, opening

UPDATE = """
import os, signal, sys
from retold.cli import main
from retold.search.store.writer import Writer
{}
sys.exit(main(["index", sys.argv[1], "--index", sys.argv[2]]))
"""


@pytest.fixture
def library(tmp_path):
    folder = write(tmp_path / "library", **{f"book{number}": prose(number) for number in range(3)})
    assert astuple(retold.build_index(folder, tmp_path / "index")) == (3, 0, 0, 0, {}, {}, 0)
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
    assert astuple(retold.build_index(library, library.parent / "index")) == (1, 1, 1, 1, {}, {}, 0)
    assert read == ["book1", "new"]
    assert sources_of(library, 0, 1, 2, 5, 6) == ["book0", "book1", "new"]


@pytest.mark.posix
def test_an_edit_is_noticed_though_size_and_time_are_as_before(library):
    book = library / "book0.txt"
    before = book.stat()
    book.write_bytes(book.read_bytes()[::-1])
    os.utime(book, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert retold.build_index(library, library.parent / "index").updated == 1


def test_an_edit_is_noticed_where_no_time_shows_it_as_on_windows(library, monkeypatch):
    book, index = library / "book0.txt", library.parent / "index"
    monkeypatch.setattr(update, "_TIMES_SHOW_EDITS", False)
    monkeypatch.setattr(File, "status", lambda file: ("as before", file.place.stat().st_size))
    retold.build_index(library, index)
    book.write_bytes(book.read_bytes()[::-1])
    assert retold.verify_index(index) == {str(book): "changed"}
    assert astuple(retold.build_index(library, index))[:4] == (0, 1, 0, 2)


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
        assert len(index.contents.segments) == 1
    assert sources_of(library, *range(23)) == [f"book{number}" for number in range(23)]


def test_an_index_inside_its_sources_is_not_one_of_them(library, capsys):
    assert [main(["index", str(library), "--index", str(library / "index")]) for _ in range(2)] == [0, 0]
    assert "0 added, 0 updated, 0 dropped, 3 unchanged, 0 unreadable" in capsys.readouterr().out


def test_an_unreadable_source_is_named_now_and_in_every_check(library, capsys):
    (library / "broken.docx").write_bytes(b"not a zip")
    assert main(["index", str(library), "--index", str(library.parent / "index")]) == 1
    assert "broken.docx: not indexed" in capsys.readouterr().err
    (failed,) = retold.check(library / "book0.txt", index=library.parent / "index").not_checked
    assert (Path(failed.path).name, failed.role) == ("broken.docx", "source")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits on files")
@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("Writer.finish = lambda _: os.kill(os.getpid(), signal.SIGKILL)", -9),
        ("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))", 1),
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
    assert len(list((library.parent / "index").glob("*.segment"))) == 1


def test_two_writers_at_once_both_get_their_sources_in(library):
    slow = "import time; put = Writer.finish; Writer.finish = lambda self: (time.sleep(0.5), put(self))"
    writers = [
        updating(library, slow, write(library.parent / f"more{n}", **{f"more{n}": prose(n)})) for n in (8, 9)
    ]
    assert [(writer.communicate()[0][:7], writer.returncode) for writer in writers] == [("1 added", 0)] * 2
    assert sources_of(library, 0, 8, 9) == ["book0", "more8", "more9"]


def test_an_update_waits_for_a_check_that_has_the_index_open(library):
    (library / "book0.txt").unlink()
    with ThreadPoolExecutor() as pool:
        with opened(library.parent / "index") as index:
            update = pool.submit(retold.build_index, library, library.parent / "index")
            assert not wait([update], 0.3).done
            assert index.text(0) == prose(0)
        assert update.result().dropped == 1


def test_a_touched_file_is_not_read_again(library, monkeypatch):
    os.utime(library / "book0.txt", (1e9, 1e9))
    assert retold.verify_index(library.parent / "index") == {}
    monkeypatch.delattr(Document, "read")
    assert retold.build_index(library, library.parent / "index").unchanged == 3


def test_a_form_of_blackboard_is_left_out_wherever_a_run_of_files_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(indexing, "_FILES_AT_ONCE", 1)
    attempt = "Aufsatz_ann_Versuch_2026-01-02-03-04-05"
    write(tmp_path / "s", **{attempt: "Name: Ann", f"{attempt}_essay": prose(0), "other": prose(1)})
    assert retold.build_index(tmp_path / "s", tmp_path / "index").added == 2


def held_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


@pytest.mark.parametrize("how", ["update", "drop", "missing", "edit"])
def test_what_is_dropped_is_gone_from_the_disk(library, how):
    index = library.parent / "index"
    with opened(index, write=True) as held:
        for source in range(3):
            held.put_blob("vectors", source, f"made from book{source}".encode() * 500)
    pieces = [prose(1)[start : start + 40].encode() for start in range(0, 2000, 200)] + [b"made from book1"]
    assert all(each in held_bytes(index) for each in pieces)
    (library / "book1.txt").unlink()
    if how == "edit":
        write(library, book1=prose(9))
    if how in ("update", "edit"):
        retold.build_index(library, index)
    else:
        dropped = retold.drop_from_index(
            library / "book1.txt" if how == "drop" else (), index, missing=how == "missing"
        )
        assert dropped == [str(library / "book1.txt")]
    assert not any(each in held_bytes(index) for each in pieces)
    assert (b"book1.txt" in held_bytes(index)) == (how == "edit")
    assert sources_of(library, 0, 1, 2) == ["book0", "book2"]


def test_blobs_follow_their_sources(library):
    index = library.parent / "index"
    with opened(index, write=True) as held:
        held.put_blob("vectors", 0, b"zero")
        held.put_blob("vectors", 2, b"two")
    (library / "book0.txt").rename(library / "last.txt")
    retold.build_index(library, index)
    with opened(index) as held:
        assert (held.blob_names(), held.lacking("vectors")) == (["vectors"], [0])
        assert list(held.blobs("vectors")) == [(1, b"two"), (2, b"zero")]


@pytest.mark.parametrize("as_class", [False, True])
def test_a_renamed_folder_does_not_match_its_old_self(library, as_class):
    index, renamed = library.parent / "index", library.rename(library.with_name("2026"))
    findings = retold.check(renamed, index=index, as_class=as_class)
    assert [each.passages for each in findings.documents] == [()] * 3
    assert findings.changed_sources[str(library / "book1.txt")] == f"moved to {renamed / 'book1.txt'}"
    assert astuple(retold.build_index(renamed, index)) == (0, 0, 0, 0, {}, {}, 3)
    assert [Path(each.path).parent for each in retold.list_index(index)] == [renamed] * 3
    assert retold.verify_index(index) == {}


def test_an_essay_that_was_edited_in_a_renamed_folder_is_still_its_own(library):
    renamed = write(library.rename(library.with_name("2026")), book1=f"{prose(1)} The end.", late=prose(1))
    findings = retold.check(renamed, index=library.parent / "index")
    assert [each.reused_share for each in findings.documents] == [0, 0, 0, 1]


def test_a_folder_moved_to_another_disk_is_known_by_its_names(library):
    moved = shutil.copytree(library, library.parent / "disk" / library.name)
    assert retold.check(moved, index=library.parent / "index").documents[0].reused_share == 1
    shutil.rmtree(library)
    assert retold.check(moved, index=library.parent / "index").documents[0].reused_share == 0


def test_a_renamed_archive_still_shows_one_member_as_a_copy_of_another(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, number in {"ann": 0, "bob": 0, "cy": 1}.items():
            archive.writestr(f"{name}.txt", prose(number))
    retold.build_index(tmp_path / "a.zip", tmp_path / "index")
    findings = retold.check((tmp_path / "a.zip").rename(tmp_path / "b.zip"), index=tmp_path / "index")
    sources = [[Path(match.source).stem for match in each.passages] for each in findings.documents]
    assert sources == [["bob"], ["ann"], []]
    assert retold.build_index(tmp_path / "b.zip", tmp_path / "index").moved == 3


@pytest.mark.parametrize("stored", ["first", "both", None])
@pytest.mark.parametrize(
    "name",
    [
        "{}_100{}_assignsubmission_file/essay.txt",
        "{0}_400{1}_9900{1}_essay.txt",
        "Essay 1_{}_attempt_2026-03-01-09-15-0{}_essay.txt",
    ],
    ids=["Moodle", "Canvas", "Blackboard"],
)
def test_a_second_download_does_not_match_the_first_but_a_late_copy_does(tmp_path, name, stored):
    first, second = tmp_path / "download.zip", tmp_path / "download (1).zip"
    for path, people in ((first, ["ann", "bob"]), (second, ["ann", "bob", "cy"])):
        with zipfile.ZipFile(path, "w") as archive:
            for number, person in enumerate(people):
                archive.writestr(name.format(person, number), prose(number % 2))
    if stored:
        retold.build_index([first, second] if stored == "both" else first, tmp_path / "index")
    findings = retold.check(second, **({"index": tmp_path / "index"} if stored else {"sources": first}))
    assert {each.author: each.reused_share for each in findings.documents} == {"ann": 1, "bob": 0, "cy": 1}
    assert [[Path(path) for path in group] for group in findings.groups] == [
        [second / name.format("ann", 0), second / name.format("cy", 2)]
    ]


def test_a_copy_that_is_packed_under_its_writers_name_is_still_a_copy(tmp_path):
    ann = write(tmp_path / "new" / "Ann_1_assignsubmission_file", essay=prose(0))
    shutil.copytree(ann, tmp_path / "old" / "Bob_2_assignsubmission_file" / ann.name)
    assert retold.check(ann.parent, sources=tmp_path / "old").documents[0].reused_share == 1


@pytest.mark.parametrize("copy", [shutil.copyfile, shutil.copy2])
@pytest.mark.parametrize("original", ["kept", "deleted", "moved"])
def test_an_exact_copy_of_anothers_file_is_caught(library, copy, original):
    index, handed_in = library.parent / "index", write(library.parent / "bob") / "book0.txt"
    copy(library / "book0.txt", handed_in)
    if original == "deleted":
        shutil.rmtree(library)
    elif original == "moved":
        library.rename(library.with_name("2026"))
    assert retold.check(handed_in, index=index).documents[0].reused_share == 1
    changes = retold.build_index(handed_in, index)
    assert (changes.added, changes.moved, changes.unchanged) == (1, 0, 3)


def test_a_check_says_which_sources_have_changed(library, monkeypatch):
    index, essay = library.parent / "index", write(library.parent, essay=prose(1)) / "essay.txt"
    assert retold.check(essay, index=index).changed_sources == {}
    write(library, book1=prose(5), new=prose(6))
    (library / "book2.txt").unlink()
    findings = retold.check(essay, index=index)
    changes = {Path(path).stem: change for path, change in findings.changed_sources.items()}
    assert changes == {"book1": "changed", "book2": "missing", "new": "new"}
    assert retold.verify_index(index) == findings.changed_sources
    assert "book1.txt" in retold.summary(findings)
    monkeypatch.setattr(origins, "MOST_EXAMINED", 1)  # as if the index were large
    assert retold.check(essay, index=index).changed_sources == {str(library / "book1.txt"): "changed"}


def test_the_command_lists_verifies_and_drops(library, capsys):
    def run(*arguments):
        status = main(["index", *map(str, arguments), "--index", str(library.parent / "index")])
        printed = capsys.readouterr()
        return status, (printed.out + printed.err).splitlines()

    assert run("--verify") == (0, ["The index is intact and up to date."])
    (library / "book2.txt").unlink()
    assert run("--list")[1][1:] == [
        f"unchanged en      {len(prose(1))} {library / 'book1.txt'}",
        f"missing   en      {len(prose(2))} {library / 'book2.txt'}",
    ]
    status, lines = run("--verify")
    assert (status, lines[0]) == (1, f"missing   {library / 'book2.txt'}")
    assert run() == (0, ["0 added, 0 updated, 0 dropped, 3 unchanged, 0 unreadable"])
    assert "name the files or folders" in run("--drop")[1][0]
    assert "holds nothing there" in run("--drop", library, library.with_name("lib"))[1][0]
    assert run("--drop-missing") == (0, ["1 dropped"])
    assert run("--drop", library) == (0, ["2 dropped"])
    assert (run("--list"), run("--verify")[0]) == ((0, []), 0)


@pytest.mark.parametrize("option", [[], ["--list"], ["--verify"], ["--drop-missing"]])
def test_only_sources_start_an_index(tmp_path, capsys, option):
    assert main(["index", "--index", str(tmp_path / "typo"), *option]) == 1
    assert "holds no index" in capsys.readouterr().err and not (tmp_path / "typo").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")
def test_only_its_owner_can_read_an_index(library):
    index = library.parent / "index"
    assert {path.stat().st_mode & 0o077 for path in (index, *index.iterdir())} == {0}


@pytest.mark.parametrize("in_memory", [True, False])
def test_a_checks_own_indexes_leave_nothing_on_the_disk(library, monkeypatch, in_memory):
    scratch, seen = write(library.parent / "scratch"), set()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    if not in_memory:
        monkeypatch.setattr(opening, "_MOST_IN_MEMORY", 0)
    essays = write(library.parent / "class", a=prose(0), b=prose(7))
    findings = retold.check(
        essays, sources=library, as_class=True, progress=lambda *_: seen.update(scratch.iterdir())
    )
    assert [each.reused_share for each in findings.documents] == [1, 0]
    assert bool(seen) != in_memory and not list(scratch.iterdir())
