import io
import shutil
import tarfile
import zipfile

import pytest
from support import checksums, free_port, serve

from retold.errors import RetoldError
from retold.studies import tools
from retold.studies.corpora.archives import obtain, unpack


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """A zip inside a zip, with an empty cache and no mirror."""
    monkeypatch.setenv("RETOLD_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("RETOLD_MIRROR", raising=False)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    inner, path = io.BytesIO(), tmp_path / "served" / "corpus.zip"
    with zipfile.ZipFile(inner, "w") as file:
        file.writestr("deep/a.txt", "text")
    path.parent.mkdir()
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("inner.zip", inner.getvalue())
    return path


def test_a_download_is_retried_kept_and_unpacked(archive, tmp_path):
    with serve(archive.parent, failures=2) as (url, asked):
        corpus = {"url": url, "files": checksums(archive)}
        unpack(obtain(corpus), tmp_path / "out")
        obtain(corpus)
    assert len(asked) == 3
    assert (tmp_path / "out/inner/deep/a.txt").read_text() == "text"


def test_a_download_with_a_bad_checksum_is_not_kept(archive, tmp_path):
    with serve(archive.parent) as (url, _), pytest.raises(RetoldError, match=r"corpus\.zip: bad checksum"):
        obtain({"url": url, "files": {"corpus.zip": "md5:" + "0" * 32}})
    assert not list((tmp_path / "cache").rglob("*.zip"))


def test_an_unreachable_download_points_to_the_mirror(archive):
    with pytest.raises(
        RetoldError, match=r"corpus\.zip: could not download \(ConnectionError\).*RETOLD_MIRROR"
    ):
        obtain({"url": f"http://127.0.0.1:{free_port()}", "files": checksums(archive)})


def test_the_mirror_is_preferred_and_checked(archive, monkeypatch):
    monkeypatch.setenv("RETOLD_MIRROR", str(archive.parent))
    corpus = {"url": f"http://127.0.0.1:{free_port()}", "files": checksums(archive)}
    assert obtain(corpus) == [archive]
    with pytest.raises(RetoldError, match=r"part2\.zip: this volume of the archive is missing"):
        obtain({"files": checksums(archive) | {"part2.zip": "md5:00"}})
    archive.write_bytes(b"changed")
    with pytest.raises(RetoldError, match=r"corpus\.zip: bad checksum"):
        obtain(corpus)


def test_an_archive_cannot_write_outside_its_folder(tmp_path):
    with tarfile.open(tmp_path / "bad.tar", "w") as file:
        file.addfile(tarfile.TarInfo("../escaped"))
    with pytest.raises(RetoldError, match=r"bad\.tar: cannot be unpacked"):
        unpack([tmp_path / "bad.tar"], tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as file:
        for name in ("../escaped", str(tmp_path / "escaped"), "kept"):
            file.writestr(name, "text")
    unpack([tmp_path / "bad.zip"], tmp_path / "out")
    assert (tmp_path / "out" / "kept").exists() and not (tmp_path / "escaped").exists()


def test_solid_and_multi_volume_rar(samples, tmp_path):
    unpack(sorted((samples / "rar").glob("*.rar")), tmp_path)
    sizes = {path.name: path.stat().st_size for path in tmp_path.rglob("*.txt")}
    assert sizes == {"stest1.txt": 2048, "stest2.txt": 2048, "bigfile.txt": 205000, "smallfile.txt": 2050}


def test_a_missing_rar_volume_is_named(samples, tmp_path):
    first = shutil.copy(samples / "rar/rar3-vols.part1.rar", tmp_path)
    with pytest.raises(RetoldError, match=r"the volume rar3-vols\.part2\.rar is missing"):
        unpack([tmp_path / first], tmp_path / "out")


def test_a_tool_that_failed_halfway_is_not_taken_for_done(tmp_path, monkeypatch):
    def fail(folder):
        (folder / "half").touch()
        raise OSError("no route")

    monkeypatch.setenv("RETOLD_CACHE", str(tmp_path))
    monkeypatch.setitem(tools._RECIPES, "thing", fail)
    with pytest.raises(RetoldError, match="could not get thing: no route"):
        tools.provide("thing")
    monkeypatch.setitem(tools._RECIPES, "thing", lambda folder: (folder / "whole").touch())
    assert {path.name for path in tools.provide("thing").iterdir()} == {"whole", ".complete"}
