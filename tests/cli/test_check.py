import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from batch_support import class_findings, made

from retold.checking.check import check
from retold.checking.findings import Checked, Findings, Match, NotChecked
from retold.cli import main
from retold.cli.check import EXAMPLE
from retold.errors import RetoldError
from retold.files.documents import read_document
from retold.outputs.csv_file import write_csv
from retold.outputs.findings_file import load_findings
from retold.outputs.json_file import write_json
from retold.outputs.pan_xml import write_pan_xml
from retold.outputs.saving import file_names
from retold.outputs.summary import summary
from retold.outputs.terms import percent
from retold.outputs.texts import write_texts
from retold.pan.annotations import DETECTED, read_annotation

AGAINST = ["check", "essays", "--sources", "sources"]
EVERY_OUTPUT = [
    "--json",
    "out.json",
    "--csv",
    "out.csv",
    "--html",
    "out.html",
    "--pan-xml",
    "pan",
    "--text",
    "text",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RETOLD_CACHE", str(tmp_path / "no tools"))


def slashed(text):
    """As on other systems than Windows."""
    return text and text.replace(os.sep, "/")


def documents(path="out.json"):
    return {slashed(each["path"]): each for each in json.loads(Path(path).read_bytes())["documents"]}


def rows():
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def exports():
    listed = json.loads(Path("text/contents.json").read_bytes())["files"]
    return {
        slashed(each["path"]): each["text"] and Path("text", each["text"]).read_bytes().decode()
        for each in listed
    }


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def one_passage(path, text, source):
    match = Match(0, len(text), source, 0, len(text), text, 3, "verbatim", 1.0)
    return Findings((Checked(path, text, 3, 3, {}, (match,)),), (), (), (), 1)


def test_the_example_shows_a_copy_a_rewording_a_quotation_references_and_an_honest_essay(capsys):
    assert main(["check", "--example", "--json", "out.json"]) == 0
    found, output = documents(), slashed(capsys.readouterr().out)
    harbour = found["essays/harbour.txt"]
    assert {"verbatim", "light"} <= {each["wording"] for each in harbour["passages"] if not each["marks"]}
    assert found["essays/marsh.md"]["reused_share"] > 0.3
    assert found["essays/shore.txt"]["passages"] == []
    marked, reused, words = harbour["marked_words"], harbour["reused_words"], harbour["words"]
    assert f"essays/harbour.txt: {reused / words:.1%} reused, {reused} of {words} words" in output
    assert (
        f"{marked['quotation']} words in cited quotations, {marked['references']} words in the reference list"
        in output
    )


def test_all_outputs_agree_and_their_offsets_index_the_exported_text():
    essay = Path("essays/harbour.txt")
    essay.write_bytes(("🌊 " + essay.read_text().replace("\n", "\r\n")).encode("utf-16"))
    assert main([*AGAINST, *EVERY_OUTPUT]) == 0
    texts, passages = exports(), documents()[essay.as_posix()]["passages"]
    assert texts[essay.as_posix()] == essay.read_bytes().decode("utf-16")
    assert "<p>" not in texts["sources/tide-mills.html"]
    for each in passages:
        ours = texts[essay.as_posix()][each["start"] : each["end"]]
        theirs = texts[slashed(each["source"])][each["source_start"] : each["source_end"]]
        assert (ours.strip('"').split() == theirs.split()) == (each["wording"] == "verbatim")
    spans = [(each["start"], each["end"], Path(each["source"]).name) for each in passages]
    cases = read_annotation(Path("pan/harbour.xml"), DETECTED).cases
    assert [(case.passage.start, case.passage.end, case.source.document) for case in cases] == spans
    own = [row for row in rows() if row["path"] == str(essay)]
    assert [(int(row["start"]), int(row["end"]), Path(row["source"]).name) for row in own] == spans
    assert [float(row["reused_share"]) for row in rows() if "shore" in row["path"]] == [0]


def test_unreadable_files_are_not_checked_in_every_output_and_never_zero(capsys):
    Path("essays/broken.docx").write_bytes(b"PK\x03\x04 cut short")
    Path("sources/picture.png").write_bytes(b"\x89PNG")
    assert main([*AGAINST, *EVERY_OUTPUT]) == 1
    entry, output = documents()["essays/broken.docx"], slashed(capsys.readouterr().out)
    cause = entry["not_checked"]
    assert (entry["reused_share"], entry["passages"]) == (None, [])
    assert documents()["essays/marsh.md"]["passages"]
    assert f"essays/broken.docx: not checked: {cause}" in output
    assert "sources/picture.png: not checked (a source)" in output
    assert (
        slashed(json.loads(Path("out.json").read_bytes())["sources_not_checked"][0]["path"])
        == "sources/picture.png"
    )
    assert [(row["status"], row["reused_share"]) for row in rows()[-2:]] == [
        ("not checked", ""),
        ("source not checked", ""),
    ]
    assert ElementTree.parse("pan/broken.xml").find("feature").get("cause") == f"not checked: {cause}"
    assert exports()["essays/broken.docx"] is None
    assert cause in Path("text/contents.json").read_text()
    assert f"essays/broken.docx: not checked: {cause}" in slashed(Path("out.html").read_text())


def test_without_sources_there_are_groups_directions_and_disguises(capsys):
    Path("essays/twin.txt").write_text(Path("essays/shore.txt").read_text().replace("broom", "brооm"))
    assert main(["check", "essays", "sources/tide-mills.html", "--json", "out.json"]) == 0
    output = slashed(capsys.readouterr().out)
    assert ": essays/shore.txt, essays/twin.txt\n" in output
    assert "words: direction undecided" in output
    assert "sources/tide-mills.html's wording looks closer to the original" in output
    assert "look-alike letters or invisible characters in 3 words" in output
    assert documents()["essays/twin.txt"]["reused_share"] == 1
    pairs = json.loads(Path("out.json").read_bytes())["pairs"]
    assert {slashed(pair["original"]) for pair in pairs} == {None, "sources/tide-mills.html"}


def test_ignored_text_and_an_index(capsys):
    assert main(["index", "sources", "--index", "index"]) == 0
    ignored = ["--ignore", "sources/tides.txt", "--ignore", "sources/tide-mills.html"]
    Path("sources/salt-marsh.md").write_text("Changed since.")
    assert main(["check", "essays/harbour.txt", "--index", "index", *ignored, "--text", "text"]) == 0
    assert "words in ignored text" in capsys.readouterr().out
    indexed = (EXAMPLE / "sources" / "salt-marsh.md").resolve()
    assert exports()[Path("sources/salt-marsh.md").resolve().as_posix()] == read_document(indexed)


def test_documents_of_one_name_do_not_overwrite_each_other():
    for name, essay in ("a", "harbour.txt"), ("b", "shore.txt"):
        Path(name).mkdir()
        shutil.copy(Path("essays", essay), Path(name, "essay.txt"))
    assert main(["check", "a", "b", "--sources", "sources", "--pan-xml", "pan", "--text", "text"]) == 0
    found = [read_annotation(path, DETECTED) for path in sorted(Path("pan").iterdir())]
    assert [(slashed(each.document), bool(each.cases)) for each in found] == [
        ("a/essay.txt", True),
        ("b/essay.txt", False),
    ]
    assert all(exports()[path] == Path(path).read_text() for path in ("a/essay.txt", "b/essay.txt"))


def test_file_names_differ_even_where_case_is_ignored():
    paths = ["x/a/e.txt", "y/a/e.txt", "z/a/E.txt", "a-e.txt-2.md", "e.pdf", ".e", "é" * 200, "é" * 201]
    names = file_names(paths, ".xml").values()
    assert len({name.casefold() for name in names}) == len(paths)
    assert all(len(name.encode()) < 255 and name[0] != "." for name in names)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--json", "essays/shore.txt"], "is an input"),
        (["--html", "sources/tide-mills.html"], "is an input"),
        (["--csv", "link.csv"], "is an input"),
        (["--html", "first.html"], "will not be overwritten"),
        (["--json", "first.rtf"], "will not be overwritten"),
        (["--json", "essays"], "is a folder"),
        (["--csv", "missing/out.csv"], "does not exist"),
        (["--json", "same", "--csv", "./same"], "the same path"),
        (["--text", "essays"], "holds an input"),
        (["--pan-xml", "truth"], "not outputs of a check"),
        (["--text", "first.rtf/text"], "is not a folder"),
        (["--ignore", "first.html", "--html", "first.html"], "is an input"),
    ],
)
def test_unsafe_outputs_are_refused_before_any_work(arguments, message, capsys, monkeypatch):
    (os.link if sys.platform == "win32" else os.symlink)("essays/shore.txt", "link.csv")
    Path("first.html").write_text("<p>The first document that a glob gave.")
    Path("first.rtf").write_text(r"{\rtf1 Another.}")
    Path("truth").mkdir()
    Path("truth/harbour.xml").write_text('<document reference="harbour.txt"/>')
    before = contents()
    monkeypatch.setattr("retold.checking.check.check", None)
    assert main([*AGAINST, *arguments]) == 1
    assert message in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize("arguments", [[], ["--example", "essays"], ["essays", "--sources", "missing"]])
def test_bad_calls_are_explained(arguments, capsys):
    assert main(["check", *arguments]) == 1
    assert capsys.readouterr().err.startswith("retold: ")


def test_outputs_inside_a_checked_folder_never_become_documents(monkeypatch):
    monkeypatch.chdir("essays")
    again = ["check", ".", "--sources", "../sources"]
    assert main([*again, *EVERY_OUTPUT]) == 0
    first = contents()
    assert main([*again, *EVERY_OUTPUT]) == 0
    assert contents() == first

    assert main([*again, "--json", "../other.json"]) == 1
    found = documents("../other.json")
    assert {path for path, each in found.items() if "not_checked" not in each} == documents().keys()
    assert all(
        "earlier" in found[path]["not_checked"] for path in ("out.html", "pan/shore.xml", "text/shore.txt")
    )
    assert main(["check", "text/shore.txt", "--sources", "../sources"]) == 0


@pytest.mark.posix
@pytest.mark.parametrize("earlier", [False, True])
def test_a_broken_link_among_the_sources_does_not_stop_the_check(earlier, capsys):
    Path("sources/gone.txt").symlink_to("nowhere")
    if earlier:
        write_json(Findings((), (), (), (), 0), "sources/out.json")
    assert main([*AGAINST, "--json", "sources/out.json"]) == 1
    assert "sources/gone.txt: not checked (a source)" in capsys.readouterr().out
    assert documents("sources/out.json")["essays/marsh.md"]["passages"]


def test_a_document_that_becomes_unreadable_loses_its_exported_text():
    assert main([*AGAINST, "--text", "text", "--json", "text/out.json"]) == 0
    Path("essays/shore.txt").write_text("")
    assert main(["check", "essays/shore.txt", "--sources", "sources", "--text", "text"]) == 1
    assert not Path("text/shore.txt").exists()
    assert exports()["essays/harbour.txt"].startswith("How the tide")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_with_control_characters_or_invalid_bytes(capsys):
    name = os.fsdecode(b"essays/caf\xe9\x1b[2J\n.txt")
    Path("essays/harbour.txt").rename(name)
    Path("sources/tides.txt").rename(os.fsdecode(b"sources/\xff\x07.txt"))
    assert main([*AGAINST, *EVERY_OUTPUT]) == 0
    shown = r"caf\xe9\x1b[2J\x0a.txt"
    assert shown in capsys.readouterr().out
    assert documents()[name]["passages"]
    assert rows()[0]["path"] == f"essays/{shown}"
    assert shown in {read_annotation(path, DETECTED).document for path in Path("pan").iterdir()}


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_cells_stay_text(cell):
    write_csv(one_passage(cell, cell, f"a;{cell}"), "out.csv")
    (row,) = rows()
    assert (row["path"], row["excerpt"], row["source"]) == (f"'{cell}", f"'{cell.strip()}", f"a;'{cell}")


def test_the_writers_protect_inputs_and_name_what_they_cannot_write():
    findings, before = check("essays", sources="sources"), contents()
    for write, path in (
        (write_json, "essays/shore.txt"),
        (write_csv, "sources/tides.txt"),
        (write_texts, "essays"),
    ):
        with pytest.raises(RetoldError, match="is an input"):
            write(findings, path)
    with pytest.raises(RetoldError, match=r"shore\.txt"):
        write_pan_xml(findings, "essays/shore.txt")
    assert contents() == before


def test_a_long_summary_counts_the_documents_without_passages():
    clean = tuple(Checked(f"{number}.txt", "a b", 2, 0, {}, ()) for number in range(30))
    text = summary(Findings(clean, (NotChecked("x.pdf", "encrypted"),), (), (), 4))
    assert "No passage was found in 30 documents." in text
    assert "x.pdf: not checked: encrypted" in text
    assert len(text.splitlines()) < 10


def test_a_share_is_not_rounded_to_none_or_all():
    assert [percent(part, 10_000) for part in (0, 1, 1235, 9999, 10_000)] == [
        "0.0%",
        "0.1%",
        "12.4%",
        "99.9%",
        "100.0%",
    ]


def test_the_core_install_is_enough():
    script = f"""
import sys
sys.modules.update(dict.fromkeys("jinja2 matplotlib pandas spacy sklearn filelock".split()))
from retold.cli import main
assert main({AGAINST}) == 0 and "retold.neighbours.word_space" not in sys.modules
assert main({[*AGAINST, *EVERY_OUTPUT]}) == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert "harbour.txt" in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize(("option", "name"), [("--pan-xml", "marsh.xml"), ("--text", "marsh.txt")])
def test_the_file_of_an_output_folder_that_cannot_be_written_is_named(option, name, tmp_path, capsys):
    (tmp_path / "blocked" / name).mkdir(parents=True)
    assert main(["check", "--example", option, str(tmp_path / "blocked")]) == 1
    assert f"{name}: Is a directory" in capsys.readouterr().err


def test_min_words_drops_shorter_matches():
    def lengths(*arguments):
        assert main([*AGAINST, "--json", "out.json", *arguments]) == 0
        return sorted(each["words"] for document in documents().values() for each in document["passages"])

    every = lengths()
    assert lengths("--min-words", str(every[-1])) == every[every.index(every[-1]) :] != every


def test_common_and_ignored_text_in_the_summary_the_json_and_the_csv():
    findings, declaration = class_findings(), made("d", 25)
    write_json(findings, "out.json")
    write_csv(findings, "out.csv")
    assert summary(findings).count(declaration) == 1
    assert "left out: 15 words in ignored text, 25 words in common text" in summary(findings)
    (common,) = json.loads(Path("out.json").read_bytes())["common"]
    assert (common["text"], [each["path"] for each in common["holders"]]) == (declaration, list(documents()))
    for entry, row in zip(documents().values(), rows(), strict=True):
        assert (
            entry["reused_share"]
            == entry["reused_words"] / (entry["words"] or 1)
            == float(row["reused_share"])
        )
        assert entry["all_words"] == entry["words"] + 40 == int(row["all_words"])
        assert (row["common_words"], row["common_text"]) == ("25", declaration)
        assert row["passage_id"] == "".join(each["id"] for each in entry["passages"])
    assert "o0" not in rows()[0]["excerpt"]


def test_the_json_has_every_field_that_format_1_was_released_with():
    assert main([*AGAINST, "--json", "out.json"]) == 0
    found = json.loads(Path("out.json").read_bytes())
    document = found["documents"][0]
    released = [
        (found, "generator format sources_searched documents sources_not_checked groups pairs"),
        (document, "path reused_share words reused_words marked_words passages disguises"),
        (document["marked_words"], "quotation references ignored boilerplate"),
        (
            document["passages"][0],
            "start end source source_start source_end words wording score marks also_in",
        ),
        (found["pairs"][0], "first second words verdict original probability reason evidence"),
    ]
    assert found["format"] == 1
    assert [name for fields, names in released for name in names.split() if name not in fields] == []


def test_exported_decisions_are_followed_saved_and_never_overwritten(capsys):
    assert main([*AGAINST, "--class", "--json", "out.json"]) == 0
    before = documents()["essays/marsh.md"]
    listed = [{"kind": "passage", "ids": [each["id"]], "note": "Agreed."} for each in before["passages"]]
    listed.append({"kind": "passage", "ids": ["p0"]})
    header = {"generator": "retold check", "kind": "decisions", "format": 1}
    Path("d.json").write_text(json.dumps(header | {"decisions": listed}, indent=2))

    assert main([*AGAINST, "--class", "--decisions", "d.json", "--save", "saved"]) == 0
    printed = capsys.readouterr()
    assert "  A passage: Agreed." in printed.out and "1 decision passed over" in printed.err
    assert main(["check", "--load", "saved", "--json", "out.json"]) == 0
    assert documents()["essays/marsh.md"]["reused_share"] == 0 < before["reused_share"]
    assert load_findings("saved") == check("essays", sources="sources", as_class=True, decisions="d.json")
    assert main([*AGAINST, "--json", "d.json"]) == 1
