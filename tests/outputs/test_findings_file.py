import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from batch_support import class_findings, library_findings

import retold
from retold.checking.findings import NotChecked
from retold.cli import main
from retold.cli.check import EXAMPLE

STORED = Path(__file__).parents[1] / "stored" / "findings-1.json"


@pytest.mark.parametrize("make", [class_findings, library_findings])
def test_findings_come_back_as_they_were_saved(make, tmp_path):
    findings = replace(make(), not_checked=(NotChecked("caf\udce9 🌊.pdf", "encrypted", "source"),))
    retold.save_findings(findings, tmp_path / "saved")
    assert retold.load_findings(tmp_path / "saved") == findings


def test_every_output_is_written_again_from_the_file_alone(tmp_path, monkeypatch, capsys):
    def outputs(folder, *arguments):
        Path(folder).mkdir()
        kinds = "json", "csv", "html", "pan-xml", "text", "save"
        assert main(["check", *arguments, *(f"--{kind}={folder}/{kind}" for kind in kinds)]) == 0
        written = {
            path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
        }
        return written, capsys.readouterr().out.replace(f"Wrote {folder}", "")

    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "work"))
    monkeypatch.setenv("RETOLD_CACHE", str(tmp_path / "no tools"))
    first = outputs("first", "essays", "--sources", "sources")
    shutil.rmtree("essays")
    shutil.rmtree("sources")
    assert outputs("again", "--load", "first/save") == first
    assert Path("text/tides.txt") in first[0]
    assert main(["check", "--load", "first/save", "--save", "first/save"]) == 1
    assert main(["check", "--load", "first/save", "--min-words", "20"]) == 1


def test_findings_of_format_1():
    """Never regenerate the file: add one for each new format."""
    findings = retold.load_findings(STORED)
    ann = findings.documents[0]
    assert (ann.path, ann.reused_share, ann.all_words) == ("ann.txt", 0.6, 140)
    assert [(each.source_text[:5], each.marks[0].kind) for each in ann.passages] == [("x0 x1", "unmatched")]
    assert [each.source for each in findings.documents[-1].alternatives] == ["next.txt", "last.txt"]
    assert (findings.links[0].direction.verdict, len(findings.common[0].paths)) == ("second", 4)
    assert "Group 1: ann.txt, bob.txt" in retold.summary(findings)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "not saved findings"),
        (lambda text: "[1]", "not saved findings"),
        (lambda text: text.replace("x7", "x8"), "was changed after it was saved"),
        (lambda text: text.replace('"format":1', '"format":9'), "format 9; this release reads 1 and 2"),
        (lambda text: '{"generator": "retold check", "format": 1}', "only a file from `--save`"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(change, message, tmp_path):
    (tmp_path / "saved.json").write_text(change(STORED.read_text()))
    with pytest.raises(retold.RetoldError, match=rf"saved\.json: .*{message}"):
        retold.load_findings(tmp_path / "saved.json")


def test_a_file_that_an_editor_saved_again_is_not_damaged(tmp_path):
    again = json.dumps(json.loads(STORED.read_text()), indent=2, sort_keys=True)
    (tmp_path / "saved.json").write_text(again, "utf-16", newline="\r\n")
    assert retold.load_findings(tmp_path / "saved.json") == retold.load_findings(STORED)
