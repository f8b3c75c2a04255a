"""A class in one run: downloads, authors, sources and indexes together, and how matches are credited."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from archive_support import zipped
from essay_support import ENTRIES
from prose import prose, write

import retold
from retold.files.documents import Document

CASES = Path(__file__).parents[1] / "cases"
READING, OLD, SHARED = prose(20, 120), prose(21, 120), prose(22, 120)


def essay(seed, *taken):
    return " ".join([prose(seed, 150), *taken, prose(seed + 100, 150)])


def sources_by_stem(findings):
    return {
        Path(each.path).stem: sorted({Path(match.source).stem for match in each.passages})
        for each in findings.documents
    }


def case(name, **options):
    folder = CASES / name
    return retold.check(folder.glob("doc*"), sources=list(folder.glob("source*")) or None, **options)


def test_a_courses_download_with_its_readings():
    findings = retold.check(CASES / "course/download.zip", sources=CASES / "course/readings")
    authors = {each.path: each.author[-1] for each in (*findings.documents, *findings.not_checked)}
    found = {letter: set() for letter in authors.values()}
    for each in findings.documents:
        found[authors[each.path]] |= {authors.get(one.source, Path(one.source).name) for one in each.passages}
    assert [found[letter] for letter in "AKLMN"] == [set(), {"heat.txt"}, {"heat.txt"}, {"N"}, {"M"}]
    assert all(found[letter] for letter in "BCDEFG")
    assert {authors[each.path] for each in findings.not_checked} == {"H", "I"}
    assert [authors[each.path] for each in findings.documents if each.warnings] == ["J"]


def test_sources_indexes_and_the_class_together(tmp_path):
    older = prose(23, 120)
    essays = {"k": essay(1, READING), "l": essay(2, READING), "m": essay(3, SHARED), "n": essay(4, SHARED)}
    folder = write(tmp_path / "class", **essays, o=essay(5, OLD), p=essay(6, older))
    readings = write(tmp_path / "readings", book=essay(7, READING))
    retold.build_index([readings, write(tmp_path / "1", last=OLD)], tmp_path / "one")
    retold.build_index(write(tmp_path / "2", older=older), tmp_path / "two")
    against = {"sources": readings, "index": [tmp_path / "one", tmp_path / "two", tmp_path / "one"]}
    traced = {"k": ["book"], "l": ["book"], "o": ["last"], "p": ["older"]}

    findings = retold.check(folder, as_class=True, **against)
    assert sources_by_stem(findings) == traced | {"m": ["n"], "n": ["m"]}
    assert [[Path(path).stem for path in group] for group in findings.groups] == [["m", "n"]]
    assert retold.summary(findings).startswith("6 documents compared with 3 sources and with each other.\n\n")

    findings = retold.check(folder, **against)
    assert sources_by_stem(findings) == traced | {"m": [], "n": []}
    assert "not compared with each other" in retold.summary(findings)


def test_a_source_does_not_hide_that_two_share_more_than_it_has(tmp_path):
    reworded = " ".join("indeed" if place % 7 == 2 else word for place, word in enumerate(OLD.split()))
    essays = {"a": essay(1, reworded), "b": essay(2, reworded), "c": essay(3, OLD)}
    essays |= {"d": essay(4, READING, SHARED), "e": essay(5, READING, SHARED)}
    sources = write(tmp_path / "readings", old=OLD, book=READING)
    findings = retold.check(write(tmp_path / "class", **essays), sources=sources, as_class=True)
    expected = {"a": ["b", "old"], "b": ["a", "old"], "c": ["old"], "d": ["book", "e"], "e": ["book", "d"]}
    assert sources_by_stem(findings) == expected


def test_readings_inside_the_classs_folder_are_only_sources(tmp_path):
    write(tmp_path, k=essay(1, READING), l=essay(2, READING))
    findings = retold.check(tmp_path, sources=write(tmp_path / "readings", book=READING), as_class=True)
    assert sources_by_stem(findings) == {"k": ["book"], "l": ["book"]}


def test_last_years_text_of_the_same_path_is_a_source(tmp_path):
    folder = write(tmp_path / "class", a=essay(1), b=essay(2, OLD))
    retold.build_index(folder, tmp_path / "index")
    write(folder, a=essay(3, OLD), b=essay(4))
    first, second = retold.check(folder, index=tmp_path / "index", as_class=True).documents
    assert [each.source for each in first.passages] == [
        f"{folder / 'b.txt'} (as indexed in {tmp_path / 'index'})"
    ]
    assert second.passages == ()


def test_an_authors_own_files_never_match_each_other():
    findings = case("same-author", authors="folders")
    assert [(each.author, each.passages) for each in findings.documents] == [("student1", ())] * 2 + [
        ("student2", ())
    ]
    assert case("same-author").links
    alone = retold.check(
        CASES / "same-author/docs/student1/..", authors="folders", ignore=CASES / "same-author/docs/student2"
    )
    assert ["author's own files" in each.cause for each in alone.not_checked] == [True] * 2


def test_an_authors_drafts_are_one_holder_and_no_third_author(tmp_path):
    opening = prose(24, 60)
    write(tmp_path / "ann", **{f"draft{n}": f"{opening} {prose(1)}" for n in range(6)})
    write(tmp_path / "bob", essay=f"{opening} {prose(2)}")
    write(tmp_path / "cy", essay=prose(3))
    findings = retold.check(tmp_path, authors="folders")
    assert (findings.common, len(findings.links)) == ((), 6)
    assert not any("third" in link.direction.reason for link in findings.links)


def test_a_cover_sheet_in_a_file_of_its_own_is_common_text(tmp_path):
    for number in range(6):
        write(tmp_path / str(number), answer=prose(number), sheet=prose(24, 70))
    findings = retold.check(tmp_path, authors="folders")
    assert findings.links == ()
    assert [[Path(path).stem for path in each.paths] for each in findings.common] == [["sheet"] * 6]


def test_a_download_is_checked_alike_zipped_or_not(tmp_path):
    members = {
        "Ann_1_assignsubmission_file/draft.txt": essay(1, SHARED),
        "Ann_1_assignsubmission_file/work.zip": zipped({"final.txt": essay(1)}),
        "Bob_2_assignsubmission_file/essay.txt": essay(2, SHARED),
    }
    (tmp_path / "download.zip").write_bytes(zipped(members))
    (tmp_path / "readings.zip").write_bytes(zipped({"book.txt": READING}))
    shutil.unpack_archive(tmp_path / "download.zip", tmp_path / "unpacked")
    packed, folder = (
        retold.check(tmp_path / name, sources=tmp_path / "readings.zip")
        for name in ("download.zip", "unpacked")
    )
    assert [(each.author, bool(each.passages)) for each in packed.documents] == [
        ("Ann", True),
        ("Ann", False),
        ("Bob", True),
    ]
    assert (
        packed.documents[1].path
        == f"{tmp_path / 'download.zip'}/Ann_1_assignsubmission_file/work.zip/final.txt"
    )
    assert repr(packed).replace("download.zip", "unpacked").replace("\\\\", "/") == repr(folder).replace(
        "\\\\", "/"
    )
    with pytest.raises(retold.RetoldError, match="is an input"):
        retold.write_json(packed, tmp_path / "download.zip")


def test_an_archive_is_indexed_member_by_member(tmp_path):
    archive, index = tmp_path / "year.zip", tmp_path / "index"
    archive.write_bytes(zipped({"a.txt": OLD, "b.txt": READING, "c.txt": SHARED}))
    assert retold.build_index(archive, index).added == 3
    archive.write_bytes(zipped({"a.txt": OLD, "b.txt": prose(9)}))
    changes = retold.build_index(archive, index)
    assert (changes.unchanged, changes.updated, changes.dropped) == (1, 1, 1)
    (match,) = retold.check(write(tmp_path / "e", a=essay(1, OLD, SHARED)), index=index).documents[0].passages
    assert match.source == f"{archive}/a.txt"


def test_progress_is_reported_and_can_cancel(tmp_path, monkeypatch):
    def progress(stage, done, total):
        calls.append((stage, done, total))
        if calls[-1] == ("Reading", 1, 2):
            raise InterruptedByUser

    class InterruptedByUser(Exception):
        pass

    calls = []
    (tmp_path / "a.zip").write_bytes(zipped({"a.txt": OLD, "b.txt": READING}))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(InterruptedByUser):
        retold.check(tmp_path / "a.zip", progress=progress)
    assert calls == [("Unpacking", 0, 1), ("Unpacking", 1, 1), ("Reading", 0, 2), ("Reading", 1, 2)]
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_pages_and_warnings_reach_every_output_also_through_an_index(tmp_path, monkeypatch):
    def read(path, ocr=False):
        document = real(path)
        return replace(document, pages=(0, 300, 300, 5000), warnings=(f"Part of {path.stem} is a picture.",))

    real = Document.read
    monkeypatch.setattr(Document, "read", read)
    retold.build_index(write(tmp_path / "readings", book=READING), tmp_path / "index")
    findings = retold.check(write(tmp_path / "class", ann=essay(1, READING)), index=tmp_path / "index")
    (match,) = findings.documents[0].passages
    assert (match.page, match.source_page) == (3, 1)
    out = write(tmp_path / "out", summary=retold.summary(findings))
    for name in "json", "csv", "texts", "pan_xml":
        getattr(retold, f"write_{name}")(findings, out / name)
    for name in "summary.txt", "json", "csv", "texts/contents.json", "pan_xml/ann.xml":
        written = (out / name).read_text("utf-8")
        assert "Part of ann is a picture." in written and "Part of book is a picture." in written, name
    assert "reused (but see the warning)" in retold.summary(findings)
    retold.save_findings(findings, out / "saved")
    assert retold.load_findings(out / "saved") == findings


def test_each_match_falls_in_its_group():
    found = {Path(each.path).stem: each for each in case("citation").documents}
    groups = {
        "quoted_cited": "both",
        "apa_block_quote_cited": "both",
        "quoted_never_cited": "quoted",
        "paraphrase_cited": "cited",
        "paraphrase_uncited": "neither",
    }
    for name, group in groups.items():
        sizes = found[name].credit_words
        assert {each.credit for each in found[name].passages} == {group}
        assert sizes[group] == sum(sizes.values()) > 60
        assert found[name].reused_words == sizes[group] * (group != "both")


@pytest.mark.parametrize(
    ("text", "group"),
    [
        (f"{prose(1, 130)} “{READING}”", "quoted"),
        (f"“{READING}”", "quoted"),
        (f"{prose(1, 40)} “{READING}” (Marsh, 2019).", "cited"),
        (essay(1, f"{OLD[:-1]} (Okafor, 1998). {SHARED}"), "neither"),
        (essay(1, READING.replace(" the ", " 'the' ")), "neither"),
    ],
    ids=[
        "half in marks",
        "all in marks",
        "mostly one cited quotation",
        "the source's own citation",
        "single words in marks",
    ],
)
def test_what_counts_in_spite_of_marks_and_citations(text, group, tmp_path):
    sources = write(tmp_path / "sources", book=READING, paper=f"{OLD[:-1]} (Okafor, 1998). {SHARED}")
    (document,) = retold.check(write(tmp_path / "essays", essay=text), sources=sources).documents
    assert document.reused_words == document.credit_words[group] >= len(READING.split())


def test_a_footnote_cites_a_quotation(tmp_path):
    essays = tmp_path / "essays"
    for name, note in ("remark", "I doubt this."), ("source", ENTRIES["chicago"][0]):
        (write(essays) / f"{name}.md").write_text(
            essay(1, f"“{READING}”[^1]") + f"\n\n[^1]: {note}\n", "utf-8"
        )
    findings = retold.check(essays, sources=write(tmp_path / "sources", book=READING))
    assert [[match.credit for match in each.passages] for each in findings.documents] == [
        ["quoted"],
        ["both"],
    ]


@pytest.mark.parametrize(("name", "count"), [("reference-headings", 4), ("pdf-line-numbers-references", 1)])
def test_a_shared_reference_list_is_not_reuse(name, count):
    findings = case(name)
    assert [each.reused_words for each in findings.documents] == [0] * count and findings.links == ()


def test_a_reference_list_on_either_side_makes_no_pair(tmp_path):
    entries = [*ENTRIES["apa"], *ENTRIES["acl"]]
    listed, inline = "\n".join(["", "References", *entries]), " ".join(entries)
    findings = retold.check(write(tmp_path, a=prose(1) + listed, b=essay(2, inline)))
    assert [(bool(each.passages), each.reused_words) for each in findings.documents] == [(True, 0)] * 2
    assert findings.links == ()
