import io
import random
import shutil
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import checksums, free_port, serve

from retold.errors import RetoldError
from retold.studies import tools
from retold.studies.corpora.archives import obtain, unpack
from retold.studies.corpora.steps import fetch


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


def test_a_download_names_itself_waits_as_asked_and_is_kept(archive, tmp_path, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    with serve(archive.parent, [429, 503]) as (url, asked):
        corpus = {"url": url, "files": checksums(archive)}
        unpack(obtain(corpus), tmp_path / "out")
        obtain(corpus)
    assert [request.headers["User-Agent"].partition("/")[0] for request in asked] == ["Retold"] * 3
    assert pauses == [7, 7]
    assert (tmp_path / "out/inner/deep/a.txt").read_text() == "text"


@pytest.mark.parametrize("ranges", [True, False])
def test_a_download_that_was_cut_off_resumes_in_the_same_run_and_the_next(archive, ranges):
    archive.write_bytes(random.Random(0).randbytes(1000))
    with serve(archive.parent, ["cut", "cut", 403], ranges) as (url, asked):
        corpus = {"url": url, "files": checksums(archive)}
        with pytest.raises(RetoldError, match=r"could not download \(HTTP 403\)"):
            obtain(corpus)
        assert obtain(corpus)[0].read_bytes() == archive.read_bytes()
    later = "bytes=750-" if ranges else "bytes=500-"
    assert [request.headers["Range"] for request in asked] == [None, "bytes=500-", later, later]


def test_a_download_that_was_stopped_after_its_last_byte_is_finished(archive):
    with serve(archive.parent) as (url, _):
        corpus = {"url": url, "files": checksums(archive)}
        [path] = obtain(corpus)
        path.rename(f"{path}.partial")
        assert obtain(corpus)[0].read_bytes() == archive.read_bytes()


def test_jobs_that_want_one_file_fetch_it_once(archive):
    with serve(archive.parent) as (url, asked), ThreadPoolExecutor(4) as jobs:
        found = list(jobs.map(obtain, [{"url": url, "files": checksums(archive)}] * 4))
    assert len(asked) == 1 and all(path.read_bytes() == archive.read_bytes() for [path] in found)


def test_an_archive_must_hold_the_expected_documents(archive, tmp_path, monkeypatch):
    with zipfile.ZipFile(archive, "w") as file:
        for name in ("metadata", "original", "paraphrase"):
            file.writestr(f"1-{name}.txt", "WorkerId: W\nParaphrase: Yes")
    monkeypatch.setenv("RETOLD_MIRROR", str(archive.parent))
    monkeypatch.chdir(tmp_path)
    source = {"format": "webis-cpc", "files": checksums(archive), "holds": {"source": 1, "cases": 1}}
    fetch.run(source=source, corpus=tmp_path / "corpus")
    with pytest.raises(RetoldError, match=r"corpus\.zip: does not hold .* \(cases: 1, not 2\)"):
        fetch.run(source=source | {"holds": {"source": 1, "cases": 2}}, corpus=tmp_path / "corpus")


def test_a_download_with_a_bad_checksum_is_not_kept(archive, tmp_path):
    with serve(archive.parent) as (url, _), pytest.raises(RetoldError, match=r"corpus\.zip: bad checksum"):
        obtain({"url": url, "files": {"corpus.zip": "md5:" + "0" * 32}})
    assert not list((tmp_path / "cache").rglob("*.zip")) + list((tmp_path / "cache").rglob("*.partial"))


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
