"""Work for other processes, which can import this file but no test, and ways to watch them."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from retold.files.documents import _parse


class Job(NamedTuple):
    path: str
    deaths: int = 0
    """How many workers it kills. It counts them in the file at `path`."""
    parent: int = 0


def pids(items):
    time.sleep(0.01)
    return [(item, os.getpid()) for item in items]


def paths(jobs):
    for job in jobs:
        if job.deaths and os.getpid() != job.parent:
            with Path(job.path).open("ab") as file:
                if file.tell() < job.deaths:
                    os.write(file.fileno(), b".")
                    psutil.Process().kill()
    return [job.path for job in jobs]


class Holding:
    """Keeps a file open from its first batch on, as the search does an index."""

    def __init__(self, path, parent):
        self.path, self.parent, self.itself = path, parent, self

    def __call__(self, items):
        if os.getpid() != self.parent:
            self.file = self.path.open("rb")
        return pids(items)


def stall(folder, items):
    """In a worker, leave its number in the folder and never finish."""
    if "serve" in " ".join(sys.orig_argv):
        Path(folder, str(os.getpid())).touch()
        time.sleep(600)
    return list(items)


def spin(*_):
    while True:
        pass


def hoard(*_):
    kept = []
    while len(kept) < 100:
        kept.append(b"x" * 10_000_000)
        time.sleep(0.01)


def crash(*_):
    psutil.Process().kill()


def crash_on(bad, name, ocr, path):
    """As Retold parses a file, but for one of this name."""
    return crash() if path.name == bad else _parse(name, ocr, path)


def python(program, *arguments, **options):
    """A script with no guard for `__main__`, as a process that has begun."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    env = os.environ | {"PYTHONPATH": path} | options.pop("env", {})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([sys.executable, program, *map(str, arguments)], env=env, text=True, **pipes)


def eventually(condition):
    """Its first true value. The limit only ends a test that has failed."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
