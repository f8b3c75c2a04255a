"""The queue of checks. One runs at a time, as each uses all the cores."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Any

from retold.app import worker
from retold.app.store import Missing, Result, Store
from retold.errors import RetoldError
from retold.files.printable import printable
from retold.parallel.workers import start_python

_SECONDS_TO_END = 3
_CRASHED = "The check stopped without a result, perhaps for lack of memory. The terminal may show why."


class Runner:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.progress: dict[str, dict[str, Any]] = {}
        """Of the running check, by its id."""
        self._queue, self._lock = ThreadPoolExecutor(1), Lock()
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, check: str) -> None:
        self.store.describe(check)
        if not any(path.is_file() for path in (self.store.work(check) / "documents").rglob("*")):
            raise RetoldError("There are no documents to check.")
        if self.store.move(check, ["uploading", "interrupted"], "waiting"):
            self._queue.submit(self._run, check)

    def cancel(self, check: str) -> None:
        """When this returns, the check's process has ended and its files are gone."""
        with self._lock:
            if self.store.move(check, ["uploading", "waiting", "running", "interrupted"], "cancelled"):
                self._end(check)
                self.store.clear(check)

    def tidy(self, check: str) -> None:
        """Remove the files of a check that has ended, or was deleted."""
        with self._lock:
            with suppress(Missing):
                if self.store.describe(check)["status"] not in ("done", "failed", "cancelled"):
                    return
            self.store.clear(check)

    def close(self) -> None:
        """Checks that are under way keep their uploads, and can be started again."""
        with self._lock:
            for each in self.store.listing():
                if self.store.move(each["id"], ["waiting", "running"], "interrupted"):
                    self._end(each["id"])
        self._queue.shutdown()

    def _end(self, check: str) -> None:
        if process := self._processes.get(check):
            _kill(process)

    def _run(self, check: str) -> None:
        message = _CRASHED
        try:
            with self._lock:
                if not self.store.move(check, ["waiting"], "running"):
                    return
                process = self._processes[check] = self._launch(check)
            last = self._follow(check, process)
            message = last.get("error", message)
            if "result" in last:
                files = (self.store.work(check) / name for name in (worker.PAGE, worker.FINDINGS))
                page, findings = (path.read_bytes() for path in files)
                self.store.finish(check, Result(**last["result"], page=page, findings=findings))
        except (OSError, RetoldError) as error:
            message = str(error)
        finally:
            with self._lock:
                self._processes.pop(check, None)
                self.progress.pop(check, None)
                self.store.move(check, ["running"], "failed", printable(message))
            self.tidy(check)

    def _launch(self, check: str) -> subprocess.Popen[bytes]:
        folder = self.store.work(check)
        scratch = folder / worker.SCRATCH
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        settings = json.dumps(self.store.describe(check)["settings"])
        # Apart from the terminal, so that Ctrl+C reaches it only through the app.
        return start_python(
            "-m",
            worker.__name__,
            settings,
            cwd=folder,
            env={"TMPDIR": str(scratch), "TQDM_DISABLE": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def _follow(self, check: str, process: subprocess.Popen[bytes]) -> dict[str, Any]:
        """Note the process's progress until it ends, and return its last event."""
        event: dict[str, Any] = {}
        with process:
            for line in process.stdout or ():
                with suppress(ValueError):  # the last line may be cut short
                    event = json.loads(line)
                    self.progress[check] = event.get("progress", {})
            with self._lock:
                _kill(process)
        return event


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With the processes that it started, so that none outlives its files."""
    if process.returncode is not None:
        return
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "win32":
            process.stdin.close()
            process.wait(_SECONDS_TO_END)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
