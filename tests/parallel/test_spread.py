import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest
from worker_support import Holding, Job, crash, eventually, has_ended, hoard, paths, pids, python, spin, stall

from retold import parallel
from retold.errors import RetoldError
from retold.parallel import spread
from retold.parallel.workers import Died, Limits, OutOfTime, isolated


@pytest.fixture
def eager(monkeypatch):
    """Workers join after the first batch."""
    monkeypatch.setattr(parallel, "SECONDS_PER_PROCESS", 0)
    monkeypatch.setattr(parallel, "SECONDS_PER_THREAD", 0)


def test_short_work_starts_no_process():
    assert list(spread(pids, range(20), "Working", 4)) == [(item, os.getpid()) for item in range(20)]


def test_long_work_is_shared_and_stays_in_order_in_several_threads_at_once(eager):
    with ThreadPoolExecutor(3) as threads:
        runs = list(threads.map(lambda _: list(spread(pids, range(100), "Working", 2)), range(3)))
    for run in runs:
        assert [item for item, _ in run] == list(range(100))
        assert os.getpid() in (used := {pid for _, pid in run}) and len(used) > 1


def test_a_worker_that_is_kept_lets_go_of_the_files_of_its_work(eager, tmp_path):
    (held := tmp_path / "index").touch()
    [worker] = {pid for _, pid in spread(Holding(held, os.getpid()), range(8), "Working", 2)} - {os.getpid()}
    assert not [each for each in psutil.Process(worker).open_files() if each.path.endswith("index")]
    held.unlink()


def test_results_do_not_pile_up_ahead_of_their_use(eager):
    worked = []
    results = spread(lambda batch: worked.extend(batch) or batch, range(100_000), "Working", 2, threads=True)
    assert max(len(worked) - item for item in results) < 300


def jobs(folder, deaths):
    # The second batch is the first that goes to a worker.
    return [Job(str(folder / f"{number}.txt"), deaths * (number == 3), os.getpid()) for number in range(32)]


@pytest.mark.parametrize("deaths", [1, 2])
def test_a_killed_worker_is_replaced_and_nothing_is_lost(deaths, eager, tmp_path):
    given = jobs(tmp_path, deaths)
    assert list(spread(paths, given, "Working", 2)) == [job.path for job in given]
    assert (tmp_path / "3.txt").stat().st_size == deaths


def test_an_item_that_kills_every_worker_is_named(eager, tmp_path):
    with pytest.raises(
        RetoldError, match=r"3\.txt: a worker process was killed or crashed twice while searching"
    ):
        list(spread(paths, jobs(tmp_path, 99), "Searching", 2))


def test_a_failure_ends_the_worker_that_another_thread_waits_for(eager, tmp_path):
    def work(batch):
        if batch[0] == 1:
            return isolated(partial(stall, tmp_path), batch)
        if batch[0] > 1 and eventually(lambda: list(tmp_path.iterdir())):
            raise RetoldError("failed")
        return list(batch)

    with pytest.raises(RetoldError, match="failed"):
        list(spread(work, range(8), "Working", 2, threads=True))
    eventually(lambda: has_ended(int(next(tmp_path.iterdir()).name)))


@pytest.mark.parametrize(("work", "error"), [(spin, OutOfTime), (hoard, MemoryError), (crash, Died)])
def test_a_call_that_goes_too_far_costs_only_itself(work, error):
    with pytest.raises(error):
        isolated(work, None, Limits(0.2 if work is spin else 100, 30_000_000))
    assert isolated(abs, -1) == 1


def test_a_worker_is_kept_follows_the_current_folder_and_hands_back_errors(tmp_path, monkeypatch):
    first = isolated(pids, [0])
    monkeypatch.chdir(tmp_path)
    assert isolated(Path.resolve, Path("a")) == tmp_path.resolve() / "a"
    with pytest.raises(ValueError, match="invalid literal"):
        isolated(int, "one")
    assert isolated(print, "to the terminal, and not into the pipe") is None
    assert isolated(pids, [0]) == first


UNGUARDED = """
import multiprocessing, os, sys
from retold import parallel
from worker_support import pids
parallel.SECONDS_PER_PROCESS = 0

def processes(_=None):
    return len({pid for _, pid in parallel.spread(pids, range(20), "Working", 2)})

os.chdir(sys.argv[1])
if len(sys.argv) == 2:
    print(processes())
elif __name__ == "__main__":
    processes()
    with multiprocessing.get_context(sys.argv[2]).Pool(1) as pool:
        print(*pool.map(processes, [0]))
"""


@pytest.mark.parametrize("pool", [[], ["spawn"], *[["fork"]] * (os.name == "posix")], ids=str)
def test_a_script_needs_no_guard_and_may_use_a_pool_and_students_programs_are_not_run(pool, tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED)
    (tmp_path / "class").mkdir()
    for name in ("retold", "queue") * (not pool):
        (tmp_path / "class" / f"{name}.py").write_text("raise SystemExit('imported')")
    printed, _ = python(tmp_path / "script.py", tmp_path / "class", *pool).communicate(timeout=120)
    assert printed == "2\n"


STALLING = """
import sys
from functools import partial
from retold import cli, parallel
from retold.files.scratch import scratch_folder
from worker_support import stall
parallel.SECONDS_PER_PROCESS = 0

def run(_):
    with scratch_folder() as folder:
        (folder / "essay.txt").write_bytes(b"private")
        list(parallel.spread(partial(stall, sys.argv[1]), range(8), "Working", 2))

cli.score.run = run
sys.exit(cli.main(["score", "a", "b"]) if sys.argv[2] == "command" else run(None))
"""


@pytest.mark.parametrize(
    ("caller", "ending", "status"),
    [("command", "SIGTERM", 143), ("command", "SIGINT", 130), ("command", "SIGHUP", 129)]
    * (os.name == "posix")
    + [("script", "SIGTERM", None), ("command", "SIGKILL", None)],
)
def test_however_a_run_is_ended_no_worker_and_no_text_is_left(caller, ending, status, tmp_path):
    script, busy, temporary = tmp_path / "script.py", tmp_path / "busy", tmp_path / "temporary"
    # A shell's background jobs inherit some of these as ignored.
    defaults = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script.write_text(
        defaults + "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n" * (ending == "SIGHUP") + STALLING
    )
    busy.mkdir()
    temporary.mkdir()
    process = python(script, busy, caller, env={"TMPDIR": str(temporary)})
    worker = int(eventually(lambda: list(busy.iterdir()))[0].name)
    assert list(temporary.rglob("essay.txt"))
    process.kill() if ending == "SIGKILL" else process.send_signal(getattr(signal, ending))
    process.wait(120)
    if status:
        assert process.returncode == status and has_ended(worker) and not list(temporary.iterdir())
    eventually(lambda: has_ended(worker) and not list(temporary.iterdir()))
    assert process.communicate() == ("", "")
