import os
import stat
import tempfile
import zipfile

import pytest
from archive_support import zipped

from retold.files import archives
from retold.files.archives import unpacked


def contents(*paths):
    """By each file's path below the first one's folder, its text or why it has none."""
    with unpacked(paths) as files:
        read = {file.path.removeprefix(f"{paths[0].parent}{os.sep}"): file.read() for file in files}
    return {path: getattr(found, "text", found) for path, found in read.items()}


@pytest.fixture
def archive(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    yield tmp_path / "A.ZIP"
    assert {path.name for path in tmp_path.rglob("*")} == {"A.ZIP", "temporary"}


def test_members_are_named_by_their_archives_and_clutter_is_passed_over(archive):
    inner = zipped({"deep/b.TXT": "inner", "__MACOSX/deep/._b.TXT": "junk"})
    archive.write_bytes(
        zipped({"z.txt": "last", "ann\\é.txt": "first", "bob/w.zip": inner, ".DS_Store": "x", "e/": ""})
    )
    assert list(contents(archive).items()) == [
        ("A.ZIP/ann/é.txt", "first"),
        ("A.ZIP/bob/w.zip/deep/b.TXT", "inner"),
        ("A.ZIP/z.txt", "last"),
    ]


@pytest.mark.posix
def test_members_lie_in_a_private_folder(archive):
    archive.write_bytes(zipped({"a.txt": "text"}))
    with unpacked([archive]) as (file,):
        assert stat.S_IMODE(file.place.parent.stat().st_mode) == 0o700


def test_a_name_in_utf_8_that_does_not_say_so(archive):
    archive.write_bytes(zipped({"ZoXX.txt": "text"}).replace(b"XX", "ë".encode()))
    assert contents(archive) == {"A.ZIP/Zoë.txt": "text"}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_name_or_link_leads_outside_and_no_member_is_lost(archive):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    members = [
        ("../../up.txt", "up"),
        ("/root.txt", "root"),
        (link, "../A.ZIP"),
        ("a.txt", "1"),
        ("a.txt", "2"),
    ]
    archive.write_bytes(zipped(members))
    assert contents(archive) == {
        "A.ZIP/__/__/up.txt": "up",
        "A.ZIP/root.txt": "root",
        "A.ZIP/link.txt": "a link, which is not followed inside an archive",
        "A.ZIP/a.txt": "1",
        "A.ZIP/a (member 5).txt": "2",
    }


def test_one_bad_member_does_not_cost_the_others(archive):
    members = {"bomb.txt": bytes(21_000_000), "cut.zip": zipped({"a.txt": "a"})[:40], "good.txt": "text"}
    members |= {"none.zip": zipped({}), "odd.zip": zipped({"a.txt": "a"}, zipfile.ZIP_BZIP2)}
    members |= {"changed.zip": zipped({"a.txt": "before"}, zipfile.ZIP_STORED).replace(b"before", b"after!")}
    locked = bytearray(zipped({"a.txt": "a"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    archive.write_bytes(zipped(members | {"locked.zip": bytes(locked)}))
    assert {path[6:]: text.split(":")[0] for path, text in contents(archive).items()} == {
        "bomb.txt": "too large",
        "changed.zip/a.txt": "corrupt",
        "cut.zip": "corrupt",
        "good.txt": "text",
        "locked.zip/a.txt": "encrypted",
        "none.zip": "empty",
        "odd.zip/a.txt": "packed by an unusual method",
    }


@pytest.mark.parametrize(
    ("limit", "value", "refused", "cause"),
    [
        ("MAX_MEMBERS", 1, "A.ZIP", "1 files in an archive"),
        ("MAX_MEMBERS", 3, "A.ZIP/b.zip", "3 files in an archive"),
        ("MAX_BYTES", 100_000, "A.ZIP/b.zip", "100,000 bytes unpacked"),
        ("MAX_NESTING", 1, "A.ZIP/b.zip", "1 archives inside each other"),
        ("_SMALL", 70_000, "A.ZIP/b.zip", "100 times its size"),
    ],
)
def test_nested_archives_share_the_limits(limit, value, refused, cause, archive, monkeypatch):
    monkeypatch.setattr(archives, limit, value)
    archive.write_bytes(
        zipped({"a.txt": "a", "b.zip": zipped({"c.txt": "c" * 60_000, "d.txt": "d" * 60_000})})
    )
    assert contents(archive)[refused].endswith(cause)


def test_a_member_that_is_larger_than_it_says_is_not_read(archive):
    content = bytearray(zipped({"a.txt": "a" * 100_000}))
    size = content.index(b"PK\x01\x02") + 24
    content[size : size + 4] = (10).to_bytes(4, "little")
    archive.write_bytes(content)
    assert contents(archive)["A.ZIP/a.txt"].startswith("corrupt")


def test_a_pages_folder_is_one_file(archive):
    archive.write_bytes(zipped({"essay.pages/Index.zip": "x", "essay.pages/preview.jpg": "x"}))
    assert list(contents(archive)) == ["A.ZIP/essay.pages"]
