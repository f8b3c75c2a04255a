"""Find reused text and tell which version came first."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from retold.errors import RetoldError

if TYPE_CHECKING:
    from retold.reuse.alignment.aligner import Passage, align

__all__ = ["Passage", "RetoldError", "align"]

# Loaded at first use, so that importing the package does not import NumPy and Numba.
_HOMES = dict.fromkeys(["Passage", "align"], "retold.reuse.alignment.aligner")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
