import json
import os
import subprocess
import sys
from pathlib import Path

import docx
import pytest
from scan_support import address, garble, planted

import retold
from retold.cli import main
from retold.scanning.scan import MOST_CHARACTERS

TEXT, _ = planted(address(1995)[:12_000].replace("\n", "\r\n") + " é", garble(address(1850)[9000:10500]))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("essay.txt").write_bytes(TEXT.encode())


def documents():
    return json.loads(Path("out.json").read_text())["documents"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_has_offsets_into_the_text_after_any_byte_order_mark(encoding, capsys):
    Path("essay.txt").write_bytes(TEXT.encode(encoding))
    assert main(["scan", "./essay.txt", "--json", "out.json"]) == 0
    expected = retold.scan(TEXT)
    (mark,) = expected.passages
    passages = [{"start": mark.start, "end": mark.end, "score": round(mark.score, 4)}]
    assert documents() == [
        {"path": "./essay.txt", "flagged_share": expected.flagged_share, "passages": passages}
    ]
    output = capsys.readouterr().out
    assert "a lead, not proof" in output
    assert f"line {len(TEXT[: mark.start + 1].splitlines())}, characters {mark.start}-{mark.end}" in output


def test_a_word_document_is_scanned_as_its_text():
    document = docx.Document()
    document.add_paragraph(" ".join(TEXT.split()))
    document.save("essay.docx")
    assert main(["scan", "essay.docx", "--json", "out.json"]) == 0
    assert documents()[0]["flagged_share"] == retold.scan(" ".join(TEXT.split())).flagged_share > 0


def test_a_document_that_cannot_be_judged_says_so_in_both_outputs(capsys):
    Path("note.txt").write_text("Just a note.")
    assert main(["scan", "note.txt", "--json", "out.json"]) == 0
    assert "note.txt: could not be judged (too short" in capsys.readouterr().out
    assert documents()[0]["not_judged"].startswith("too short")


def test_bad_files_are_named_and_the_others_finish(capsys):
    Path("folder").mkdir()
    Path("image.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9)
    Path("long.txt").write_text("a" * (MOST_CHARACTERS + 1))
    with Path("huge.txt").open("wb") as file:
        file.truncate(10**9)
    causes = {
        "gone.txt": "No such" if os.name == "posix" else "",
        "folder": "Is a dir",
        "image.png": "not text",
        "long.txt": "too long",
        "huge.txt": "too long",
    }
    assert main(["scan", *causes, "essay.txt", "--json", "out.json"]) == 1
    errors = capsys.readouterr().err
    assert all(f"{name}: {cause}" in errors for name, cause in causes.items())
    assert [each["path"] for each in documents()] == ["essay.txt"]


@pytest.mark.parametrize("output", ["essay.txt", "link.json", "hard.json", "first.txt", "gone/out.json", "."])
def test_json_never_overwrites_a_document(output, capsys):
    (os.link if os.name == "nt" else os.symlink)("essay.txt", "link.json")
    Path("hard.json").hardlink_to("essay.txt")
    Path("first.txt").write_text("Meant to be scanned.")
    assert main(["scan", "--json", output, "essay.txt"]) == 1
    assert capsys.readouterr().err.startswith(f"retold: {Path(output)}: ")
    assert (Path("essay.txt").read_bytes(), Path("first.txt").read_text()) == (
        TEXT.encode(),
        "Meant to be scanned.",
    )


def test_a_lower_threshold_marks_more_and_replaces_the_earlier_result():
    shares = []
    for threshold in ("0.9", "0.001"):
        assert main(["scan", "essay.txt", "--json", "out.json", "--threshold", threshold]) == 0
        shares.append(documents()[0]["flagged_share"])
    assert shares[0] < shares[1]


@pytest.mark.parametrize("threshold", ["90", "nan", "high"])
def test_a_bad_threshold_is_a_usage_error(threshold, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["scan", "essay.txt", "--threshold", threshold])
    assert "between 0 and 1" in capsys.readouterr().err


def test_scanning_and_training_import_nothing_beyond_the_core_install():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['scipy', 'pandas', 'sklearn', 'pyarrow', 'pydantic']));"
        "import retold.scanning.own_training; from retold.cli import main; main(['scan', 'essay.txt'])"
    )
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert "1 passage marked" in finished.stdout, finished.stderr
