"""An index for checks by meaning."""

import shutil

import pytest
from meaning_support import MILL, encoder  # noqa: F401
from prose import prose, write

import retold
from retold.cli import main
from retold.search.store import opened


def test_an_index_gains_vectors_without_its_sources(tmp_path, encoder, capsys):  # noqa: F811
    sources, index = write(tmp_path / "s", mill=" ".join(MILL["de"]), other=prose(1, 100)), tmp_path / "index"
    retold.build_index(sources, index)
    shutil.rmtree(sources)
    assert main(["index", "--meaning", "--index", str(index)]) == 0
    assert "0 dropped, 2 unchanged" in capsys.readouterr().out
    retold.build_index(write(tmp_path / "more", new=prose(2, 100)), index, meaning=True)
    with opened(index) as held:
        (name,) = held.blob_names()
        assert (len(held), held.lacking(name)) == (3, [])


def test_a_missing_model_is_refused_before_any_source_is_read(tmp_path, capsys):
    pytest.importorskip("ctranslate2")
    arguments = (
        write(tmp_path / "s", a=prose(1)),
        "--index",
        tmp_path / "index",
        "--meaning-model",
        tmp_path / "none",
    )
    assert main(["index", *map(str, arguments)]) == 1
    assert "none" in capsys.readouterr().err and not (tmp_path / "index").exists()
