"""The index's store: its answers depend on what it holds and on nothing else, and damage never goes unnoticed."""

import os
import pickle
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from prose import prose, write

import retold
from retold.errors import RetoldError
from retold.parallel.workers import isolated
from retold.search import fingerprints
from retold.search.indexing import merge_indexes
from retold.search.store import opened, opening, postings, segments, writer
from retold.search.update import indexed_once
from retold.text.words import words

# Texts overlap, and some are equal, so that keys pass the limit on postings and sources tie.
TEXTS = [f"{prose(first, 30)} {prose(second, 40)}" for first in range(3) for second in range(3, 6)]
NAMES = st.tuples(st.sampled_from("xy"), st.sampled_from("abcdefg")).map("{0[0]}/{0[1]}.txt".format)
EDITS = st.one_of(
    st.tuples(st.just("write"), NAMES, st.sampled_from(TEXTS)),
    st.tuples(st.just("write"), NAMES, st.sampled_from([TEXTS[0], ""])),
    st.tuples(st.sampled_from(["delete", "drop", "move"]), NAMES, NAMES),
)


def answers(index):
    """All that a search can learn from an index."""
    keys = np.unique(fingerprints.postings(words(" ".join(TEXTS))) & ~postings.LAST_PLACE)
    ranges = index.ranges(keys)
    return (
        np.diff(ranges, axis=1).sum(axis=(0, 1)).tolist(),
        np.array(index.postings(ranges)).tolist(),
        [index.document(source) for source in range(len(index))],
        index.places.tolist(),
        index.contents.languages,
        index.contents.failures,
    )


def stored_answers(folder):
    with opened(folder) as index:
        return answers(index)


@settings(max_examples=25, phases=[Phase.generate])
@given(
    st.lists(st.tuples(st.lists(EDITS, max_size=6), st.sampled_from(["", "x", "y"])), max_size=5),
    st.sampled_from([50, 1000]),
)
def test_any_series_of_updates_ends_as_a_fresh_index(updates, segment_places):
    with TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        patch.setattr(postings, "MOST_PLACES", 3)
        top = Path(name).resolve()
        sources, index = top / "sources", top / "index"
        for folder in "xy":
            write(sources / folder, **dict(zip("aceg", TEXTS[::2], strict=False)))
        with pytest.MonkeyPatch.context() as small:
            small.setattr(writer, "SEGMENT_PLACES", segment_places)
            small.setattr(writer, "_ALWAYS_MERGED", 0)
            retold.build_index(sources, index)
            for edits, folder in updates:
                for edit, path, other in edits:
                    if edit == "write":
                        (sources / path).write_text(other, "utf-8")
                    elif edit == "drop" and str(sources / path) in [
                        each.path for each in retold.list_index(index)
                    ]:
                        retold.drop_from_index(sources / path, index)
                    elif edit == "move" and (sources / path).exists():
                        (sources / path).replace(sources / other)
                    elif edit == "delete":
                        (sources / path).unlink(missing_ok=True)
                before = len(retold.list_index(index))
                changes = retold.build_index(sources / folder, index)
                assert len(retold.list_index(index)) == before + changes.added - changes.dropped
            retold.build_index(sources, index)
        retold.build_index(sources, top / "fresh")
        assert stored_answers(index) == stored_answers(top / "fresh")
        assert retold.verify_index(index) == {}
        if retold.list_index(index):
            essay = write(top, essay=TEXTS[0]) / "essay.txt"
            assert retold.check(essay, index=index) == retold.check(essay, index=top / "fresh")


def test_the_survivor_of_forty_versions_is_found(tmp_path):
    versions = {f"{number:02}": f"{prose(1)} Version {number}." for number in range(40)}
    sources = write(tmp_path / "sources", **versions, large=prose(3) * 60)
    retold.build_index(sources, tmp_path / "index")
    for name in list(versions)[:-1]:
        (sources / f"{name}.txt").unlink()
    retold.build_index(sources, tmp_path / "index")
    (document,) = retold.check(write(tmp_path / "e", essay=prose(1)), index=tmp_path / "index").documents
    assert (document.reused_share, Path(document.passages[0].source).stem) == (1, "39")


def test_a_long_source_is_indexed_in_pieces_and_found_across_them(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_PIECE", 20 * fingerprints.BLOCK)
    book = write(tmp_path, book=prose(1), essay=prose(1)[900:2200]) / "book.txt"
    (passage,) = retold.check(tmp_path / "essay.txt", sources=book).documents[0].passages
    assert (passage.source_start, passage.source_end) == pytest.approx((900, 2200), abs=20)


def test_segments_stay_within_their_limit_of_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SEGMENT_BYTES", 20_000)
    for numbers in (range(6), range(6, 8)):
        retold.build_index(
            write(tmp_path / "s", **{str(each): prose(each) for each in numbers}), tmp_path / "i"
        )
    assert 10_000 < max(each.stat().st_size for each in (tmp_path / "i").glob("*.segment")) < 21_000


@pytest.fixture
def sources(tmp_path):
    folder = write(tmp_path / "sources", **{str(number): text for number, text in enumerate(TEXTS)})
    retold.build_index(folder, tmp_path / "index")
    return folder


def test_merged_indexes_answer_as_one(sources, tmp_path, monkeypatch):
    monkeypatch.setattr(postings, "MOST_PLACES", 3)
    monkeypatch.setattr(writer, "SEGMENT_PLACES", 60)
    for part in range(3):
        retold.build_index(sorted(sources.iterdir())[part::3], tmp_path / str(part))
    merge_indexes([tmp_path / part for part in "201"], tmp_path / "merged")
    assert stored_answers(tmp_path / "merged") == stored_answers(tmp_path / "index")


@pytest.mark.parametrize("most_in_memory", [0, 10**6])
def test_another_process_can_be_given_an_index(sources, tmp_path, monkeypatch, most_in_memory):
    monkeypatch.setattr(opening, "_MOST_IN_MEMORY", most_in_memory)
    with opened(tmp_path / "index") as stored, indexed_once(sorted(sources.iterdir()), False) as scratch:
        for index in (stored, scratch):
            with closing(pickle.loads(pickle.dumps(index))) as copy:
                assert answers(copy) == answers(stored)


def test_a_worker_does_not_answer_from_an_index_as_it_was(sources, tmp_path):
    for text in (prose(8), prose(9)):
        retold.build_index(write(sources, **{"0": text}), tmp_path / "index")
        with opened(tmp_path / "index") as index:
            assert isolated(index.text, 0) == text


@pytest.mark.parametrize("read_whole", [0, 10**6], ids=["mapped", "read"])
@pytest.mark.parametrize("harm", ["cut", "flip", "zero", "delete"])
@pytest.mark.parametrize("pattern", ["*.segment", "*.sqlite"])
def test_damage_gets_a_message_or_changes_nothing(sources, tmp_path, monkeypatch, pattern, harm, read_whole):
    monkeypatch.setattr(segments, "_READ_WHOLE", read_whole)
    right, (file,), chance = (
        stored_answers(tmp_path / "index"),
        (tmp_path / "index").glob(pattern),
        random.Random(read_whole),
    )
    whole, refused = file.read_bytes(), 0
    used = np.flatnonzero(np.frombuffer(whole, np.uint8))
    for place in [0, *chance.sample(used.tolist(), 25 * (harm != "delete"))]:
        middle = {"flip": bytes([whole[place] ^ 1 << chance.randrange(8)]), "zero": bytes(600)}.get(harm, b"")
        file.write_bytes(
            (whole[:place] + middle + whole[place + len(middle) :])[: len(whole) if middle else place]
        )
        if harm == "delete":
            file.unlink()
        try:
            assert stored_answers(tmp_path / "index") == right
        except RetoldError as error:
            refused += 1
            assert "is damaged" in str(error) and "`retold index`" in str(error), place
            with pytest.raises(RetoldError, match="is damaged"):
                retold.verify_index(tmp_path / "index")
    assert refused > (0 if harm == "delete" else 10)


def test_an_update_does_not_launder_damage(sources, tmp_path):
    (file,) = (tmp_path / "index").glob("*.segment")
    file.write_bytes(file.read_bytes().replace(b" the ", b" thy ", 1))
    retold.build_index(write(sources, new=prose(9)), tmp_path / "index")
    with pytest.raises(RetoldError, match="is damaged"):
        retold.verify_index(tmp_path / "index")


def test_an_update_deletes_nothing_of_an_index_that_has_lost_its_catalogue(sources, tmp_path):
    os.truncate(tmp_path / "index" / "catalogue.sqlite", 0)
    with pytest.raises(RetoldError, match="is damaged"):
        retold.build_index(sources, tmp_path / "index")
    assert list((tmp_path / "index").glob("*.segment"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("user_version = 4", "format 4; this release reads 1 to 3"),
        ("application_id = 1", "another program's"),
    ],
)
def test_a_later_format_or_a_foreign_database_is_refused(sources, tmp_path, change, message):
    with closing(sqlite3.connect(tmp_path / "index" / "catalogue.sqlite")) as database:
        database.execute(f"PRAGMA {change}")
    with pytest.raises(RetoldError, match=message):
        retold.build_index(sources, tmp_path / "index")


def test_an_index_can_move_to_a_folder_of_any_name(sources, tmp_path):
    moved = shutil.copytree(tmp_path / "index", tmp_path / "50% of é #1 &more")
    assert stored_answers(moved) == stored_answers(tmp_path / "index")
