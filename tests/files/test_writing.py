import errno
import os
import stat

import pytest

from retold.errors import RetoldError
from retold.files.writing import replacing, write_file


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


def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    target, link = tmp_path / "report", tmp_path / "link"
    target.write_text("older")
    target.chmod(0o600)
    link.symlink_to(target)
    write_file(link, "é\r\n")
    assert link.is_symlink() and target.read_bytes() == "é\r\n".encode()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, "through")
        assert reader.read() == b"through" and pipe.is_fifo()
