"""Calling a function in another Python process, which can be stopped at any moment and may crash harmlessly.

A worker is a new interpreter that exchanges pickles over two pipes, in the same way on every system. The pools of
`multiprocessing` and loky will not do here: they cannot start inside a daemonic process, forking hangs beside
threads, spawning runs the user's script again, and their interpreters import from the current folder, which may
hold students' programs.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, Any, NamedTuple

POLL_SECONDS = 0.1

_IDLE_SECONDS = 10
_LENGTH_BYTES = 8
_ALL_GENERATIONS = 2
# Ctrl+C reaches every process of a terminal. It is for the parent to act on.
_PROGRAM = (
    f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); from {__name__} import serve; serve()"
)

cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)
"""Once this event is set, a call that waits for a worker kills it and raises `Cancelled`."""


class Limits(NamedTuple):
    """What one call may use. Time is the processor's, so that a busy or sleeping machine changes no result."""

    seconds: float
    memory: int


class Cancelled(Exception):
    """The result is no longer wanted."""


class Died(Exception):
    """The worker crashed, or something killed it."""


class OutOfTime(Exception):
    """The call went past its limit of time. Past that of memory, it raises `MemoryError`."""


class Worker:
    def __init__(self) -> None:
        self._process = start_python("-c", _PROGRAM)
        self._replies = SimpleQueue[bytes]()
        self.function = b""
        """The one that it holds, pickled."""
        self._pid = 0  # its own word for it: on Windows, `_process` may be only a launcher
        Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: bytes, argument: Any, limits: Limits | None = None) -> Any:
        """The result of a pickled function, or its exception. The same function is sent only once."""
        request = pickle.dumps((_current_folder(), None if function == self.function else function, argument))
        try:
            self._pid = self._pid or int(self._reply(None))
            with suppress(OSError):  # its death is found out from the reply
                _send(self._process.stdin, request)
            self.function = function
            reply = self._reply(limits)
        except BaseException:
            self.kill()
            raise
        failed, result = pickle.loads(reply)
        if failed:
            self.function = b""
            raise result
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()  # type: ignore[union-attr]

    def disown(self) -> None:
        """In a forked copy of the parent, whose hold on the pipe would keep the worker from ending with the parent."""
        self._process.stdin.close()  # type: ignore[union-attr]

    def _reply(self, limits: Limits | None) -> bytes:
        first = None
        while True:
            with suppress(Empty):
                if reply := self._replies.get(timeout=POLL_SECONDS):
                    return reply
                raise Died
            if (event := cancelled.get()) and event.is_set():
                raise Cancelled
            if limits and (used := _usage(self._pid)):
                first = first or used
                if used.memory - first.memory > limits.memory:
                    raise MemoryError
                if used.seconds - first.seconds > limits.seconds:
                    raise OutOfTime

    def _listen(self) -> None:
        with self._process.stdout as pipe:  # type: ignore[union-attr]
            try:
                while reply := _receive(pipe):
                    self._replies.put(reply)
            finally:
                self._replies.put(b"")


_idle: list[Worker] = []  # a list's `pop` and `append` are atomic, and a lock would not survive a fork
_retiring: list[Thread] = []


@contextmanager
def borrowed() -> Iterator[Worker]:
    """A worker for this thread alone. It is kept for a while afterwards, as the next stage may want one."""
    while (worker := _take_idle()) and not worker.alive:
        worker.kill()
    worker = worker or Worker()
    try:
        yield worker
    finally:
        if worker.alive:
            _keep(worker)


def isolated(function: Callable[[Any], Any], argument: Any, limits: Limits | None = None) -> Any:
    """`function(argument)` in a worker. One that dies is replaced once, as the cause may lie elsewhere."""
    return call_pickled(pickle.dumps(function), argument, limits)


def call_pickled(function: bytes, argument: Any, limits: Limits | None = None) -> Any:
    """As `isolated`, for a function that is pickled already."""
    with suppress(Died), borrowed() as worker:
        return worker.call(function, argument, limits)
    with borrowed() as worker:
        return worker.call(function, argument, limits)


def forget(function: bytes) -> None:
    """Make idle workers let go of a function, and so of the files that it has open, which Windows cannot remove."""
    for worker in list(iter(_take_idle, None)):
        with suppress(Died):
            if worker.function == function:
                worker.call(pickle.dumps(gc.collect), _ALL_GENERATIONS)
            _keep(worker)


def start_python(
    *arguments: str, env: dict[str, str] | None = None, **options: Any
) -> subprocess.Popen[bytes]:
    """This interpreter with this import path, and with pipes to and from it. It imports nothing from its folder."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return subprocess.Popen(
        [sys.executable, "-P", *arguments],
        env=os.environ | {"PYTHONPATH": path} | (env or {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if sys.__stderr__ else subprocess.DEVNULL,
        **options,
    )


def private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a process from `start_python`: its two pipes, moved to where no library reads from them or prints to them.

    On Windows, loading a library also hangs while a thread waits on standard input.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def serve() -> None:
    """A worker's whole life. It ends when its input is closed, which also happens if the parent is killed."""
    incoming, outgoing = private_pipes()
    requests = SimpleQueue[bytes]()

    def listen() -> None:
        while request := _receive(incoming):
            requests.put(request)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    reply, function = str(os.getpid()).encode(), None
    while True:
        try:
            _send(outgoing, reply)
        except OSError:
            os._exit(0)
        try:
            folder, pickled, argument = pickle.loads(requests.get())
            os.chdir(folder)
            function = pickle.loads(pickled) if pickled else function
            reply = pickle.dumps((False, function(argument)))  # type: ignore[misc]
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            reply = pickle.dumps((True, error))
        os.chdir(sys.prefix)  # Windows cannot remove a folder that a process is in


def _send(pipe: Any, message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    """Nothing if the other side has ended, also in the middle of a message."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    return message if len(message) == length else b""


def _usage(pid: int) -> Limits | None:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return Limits(sum(process.cpu_times()[:2]), process.memory_info().rss)
    return None


def _current_folder() -> str:
    try:
        return str(Path.cwd())
    except OSError:  # it was removed
        return sys.prefix


def _keep(worker: Worker) -> None:
    _idle.append(worker)
    if not any(thread.is_alive() for thread in _retiring):
        _retiring[:] = [thread := Thread(target=_retire_later, daemon=True)]
        thread.start()


def _take_idle() -> Worker | None:
    with suppress(IndexError):
        return _idle.pop()
    return None


def _retire_later() -> None:
    while _idle:
        Event().wait(_IDLE_SECONDS)
        retire()


@atexit.register
def retire() -> None:
    """End the workers that nothing uses."""
    while worker := _take_idle():
        worker.kill()


def _disown_idle() -> None:
    while worker := _take_idle():
        worker.disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_idle)
