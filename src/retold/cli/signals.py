"""Ending tidily when the system asks a command to stop, as on Ctrl+C."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

# From `kill` or a job scheduler, from closing the terminal, and from Ctrl+Break on Windows.
_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stopped(BaseException):
    def __init__(self, number: int) -> None:
        self.status = 128 + number
        """As shells report a signal."""


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Within the block, they raise `Stopped`, so that workers are ended and unfinished files removed.

    A signal that is ignored, as under `nohup`, or that the calling program handles, is left alone.
    """

    def stop(number: int, _: object) -> None:
        raise Stopped(number)

    taken = [
        each
        for each in _SIGNALS
        if current_thread() is main_thread() and signal.getsignal(each) == signal.SIG_DFL
    ]
    for each in taken:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
