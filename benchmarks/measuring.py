"""What a command or a call costs, with all the processes that it starts. For Linux."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

RETOLD = Path(sys.executable).with_name("retold")

# A child starts with its parent's peak memory, so a small process goes between. It adopts orphans, so that they count.
_RELAY = """
import contextlib, ctypes, os, resource, subprocess, sys, time
ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER
start = time.time(); status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL); wall = time.time() - start
with contextlib.suppress(ChildProcessError):
    while os.wait(): pass
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(wall, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024); sys.exit(status)
"""
# Start-up and loading models are left out: the calls before the clock starts pay for them.
_CALL = """
import sys, psutil, retold
from pathlib import Path
from retold.files.pairs import read_pairs
paths = [Path(each) for each in sys.argv[2:]]
texts = [path.read_text("utf-8") for path in paths if path.suffix == ".txt"]
pairs = [pair for path in paths if path.suffix == ".csv" for pair in read_pairs(path).pairs]
example = Path(retold.__file__).with_name("examples")
retold.check(example / "essays", sources=example / "sources"), retold.scan("It is so. " * 99)
if "align" in sys.argv[1]: retold.align(texts[0][:5000] + " End.", texts[0][:5000])
def cpu(): return sum(sum(each.cpu_times()[:4]) for each in (psutil.Process(), *psutil.Process().children(True)))
start = cpu(); eval(sys.argv[1]); print(cpu() - start)
"""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    """The peak of the largest process."""


def cost(*command: object, **variables: object) -> Cost:
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    printed = subprocess.check_output([sys.executable, "-c", _RELAY, *map(str, command)], env=environment)
    return Cost(*map(float, printed.split()))


def cpu_with_children(pid: int | None = None) -> float:
    """The seconds so far of a process, by default this one, and of all that it has started."""
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def row(name: str, command: Sequence[object], call: str = "", given: Sequence[Path] = (), *more: str) -> None:
    """The CPU seconds and peak of a `retold` command, and the CPU seconds of a `call` on the files `given`."""
    spent = cost(RETOLD, *command) if command else None
    api = call and f"{float(subprocess.check_output([sys.executable, '-c', _CALL, call, *given])):.2f}"
    line(name, *((f"{spent.cpu:.1f}", f"{spent.megabytes:,.0f}") if spent else ("", "")), api, *more)
