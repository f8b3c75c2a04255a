import errno
import os
import stat
from pathlib import Path

import pytest

from retold.errors import RetoldError
from retold.files.writing import protect, replacing, write_file, write_files


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), RetoldError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_write_that_fails_leaves_the_older_file_and_nothing_else(failure, raised, tmp_path):
    (tmp_path / "report").write_text("older")
    with pytest.raises(raised) as caught, replacing(tmp_path / "report") as file:
        file.write(b"half")
        raise failure
    assert raised is KeyboardInterrupt or str(caught.value) == f"{tmp_path / 'report'}: No space left"
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("report", "older")]


@pytest.mark.posix
def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    target, link = tmp_path / "report", tmp_path / "link"
    target.write_text("older")
    target.chmod(0o600)
    link.symlink_to(target)
    write_file(link, "é\r\n")
    assert link.is_symlink() and target.read_bytes() == "é\r\n".encode()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, "through")
        assert reader.read() == b"through" and pipe.is_fifo()


@pytest.mark.parametrize("step", ["open", "replace"])
def test_files_that_belong_together_all_stay_if_the_last_fails(step, tmp_path, monkeypatch):
    """The disk is full, or on Windows the file is open in another program."""
    older = {"a": "older a", "c": "older c"}
    write_files((tmp_path / name, text) for name, text in older.items())
    real, opened = getattr(Path, step), []

    def failing(path, *arguments):
        opened.append(path)
        if len(opened) == 3 if step == "open" else path.name == "c":
            raise OSError(errno.ENOSPC, "Failed")
        return real(path, *arguments)

    with monkeypatch.context() as patch, pytest.raises(RetoldError, match="c: Failed"):
        patch.setattr(Path, step, failing)
        write_files((tmp_path / name, "newer") for name in "abc")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == older
    write_files((tmp_path / name, "newer") for name in "abc")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys("abc", "newer")


def test_files_are_told_apart_on_a_drive_that_numbers_them_all_alike(tmp_path, monkeypatch):
    essay, report = tmp_path / "essay", tmp_path / "report"
    write_files([(essay, "text"), (report, "text")])
    real = Path.stat
    monkeypatch.setattr(Path, "stat", lambda path: os.stat_result((real(path).st_mode, 0, *real(path)[2:])))
    protect([report], [essay])
    with pytest.raises(RetoldError, match="is an input"):
        protect([essay], [essay])
