"""What commands print and write, wherever their output goes and whatever the system."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from worker_support import python

from retold import cli
from retold.cli import main
from retold.cli.check import EXAMPLE
from retold.outputs.saving import file_names
from retold.pan.annotations import TRUTH, write_annotation
from retold.pan.cases import Case, Span


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def score(**options):
    Path("truth").mkdir()
    write_annotation(Path("truth/a.xml"), "a.txt", [Case(Span("a.txt", 0, 9), None, "聊")], TRUTH[0])
    Path("command.py").write_text("import sys, retold.cli; sys.exit(retold.cli.main())")
    process = python("command.py", "score", "truth", "truth", **options)
    return *process.communicate(), process.returncode


def test_a_reader_that_has_gone_is_no_error():
    gone, pipe = os.pipe()
    os.close(gone)
    assert score(stdout=pipe) == (None, "", 0)
    os.close(pipe)


def test_a_terminal_that_lacks_a_character_gets_an_escape():
    printed, errors, status = score(env={"PYTHONIOENCODING": "cp1252"})
    assert "\\u804a" in printed and (errors, status) == ("", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "command", [["scan", "essays/shore.txt", "--json", "written"], ["index", "essays", "--index", "written"]]
)
def test_a_full_standard_output_is_named_and_the_files_are_still_written(command, capsys, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        assert main(command) == 1
    assert capsys.readouterr().err == "retold: standard output: No space left on device\n"
    assert Path("written").exists()


@pytest.mark.posix
@pytest.mark.parametrize("command", ["scan", "index", "direction", "check"])
@pytest.mark.parametrize("readable", [True, False])
def test_no_name_reaches_the_terminal_with_its_controls(command, readable, capsys):
    name = "a\x1b[2J\r\u202e.txt"
    Path(name).write_bytes(Path("essays/shore.txt").read_bytes() if readable else b"%PDF-1.7")
    main([command, name, *{"index": ["--index", "index"], "scan": []}.get(command, ["essays/shore.txt"])])
    printed = "".join(capsys.readouterr())
    assert printed and set(printed).isdisjoint("\x1b\r\u202e")
    assert readable or "a\\x1b[2J\\x0d\\u202e.txt" in printed


def test_outputs_whose_line_ends_have_become_crlf_are_still_known():
    command = ["check", "essays", "--sources", "sources", "--pan-xml", "pan", "--html", "report.html"]
    assert main(command) == 0
    written = {path: path.read_bytes() for path in Path("pan").iterdir()}
    for path in Path("report.html"), *written:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert main(command) == 0
    assert {path: path.read_bytes() for path in Path("pan").iterdir()} == written


@pytest.mark.posix
@pytest.mark.parametrize("option", ["--text", "--pan-xml", "--html", "--json", "--csv", "--save"])
def test_a_write_that_fails_leaves_the_earlier_output(option, capsys):
    import resource

    def files():
        return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}

    Path("out").mkdir()
    assert main(["check", "essays", "--sources", "sources", "--save", "saved", "--min-words", "5"]) == 0
    assert main(["check", "essays", option, "out/earlier"]) == 0
    earlier, limit = files(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, limit[1]))
    try:
        assert main(["check", "--load", "saved", option, "out/earlier"]) == 1
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert "File too large" in capsys.readouterr().err and files() == earlier


def test_no_output_is_named_after_a_device_of_windows():
    names = file_names(["a/CON.docx", "nul.v2.txt", "com1", "control.txt"], ".xml")
    assert list(names.values()) == ["_CON.xml", "_nul.v2.xml", "_com1.xml", "control.xml"]


def test_on_windows_the_command_expands_wildcards_itself(monkeypatch):
    Path("essays").rename("[1] essays")
    seen = []
    monkeypatch.setattr(cli.scan, "run", lambda options: seen.extend(options.documents) or 0)
    monkeypatch.setattr(sys, "argv", ["retold", "scan", "[1] essays/*.txt", "*.none"])
    monkeypatch.setattr(sys, "platform", "win32")
    assert main() == 0
    assert [Path(each).name for each in seen] == ["harbour.txt", "shore.txt", "*.none"]
