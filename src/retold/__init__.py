"""Find reused text and tell which version came first."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from retold.errors import RetoldError
from retold.kernel_cache import ensure_kernel_cache

if TYPE_CHECKING:
    from retold.assess.check import check
    from retold.assess.direction import Direction, direction
    from retold.assess.direction_training import train_direction
    from retold.assess.findings import Findings
    from retold.assess.indexing import build_index
    from retold.assess.ordering import Ordering, order
    from retold.assess.scan import Scan, scan
    from retold.report.check_csv import write_csv
    from retold.report.check_html import write_html
    from retold.report.check_json import write_json
    from retold.report.check_pan import write_pan_xml
    from retold.report.check_summary import summary
    from retold.report.check_text import write_texts
    from retold.reuse.alignment.aligner import Passage, align
    from retold.rewriting.intrinsic.marking import Mark

__all__ = [
    "Direction",
    "Findings",
    "Mark",
    "Ordering",
    "Passage",
    "RetoldError",
    "Scan",
    "align",
    "build_index",
    "check",
    "direction",
    "order",
    "scan",
    "summary",
    "train_direction",
    "write_csv",
    "write_html",
    "write_json",
    "write_pan_xml",
    "write_texts",
]

ensure_kernel_cache()

# Loaded at first use, so that importing the package does not import NumPy and Numba.
_MODULES = {
    "retold.assess.check": ["check"],
    "retold.assess.findings": ["Findings"],
    "retold.assess.indexing": ["build_index"],
    "retold.assess.direction": ["Direction", "direction"],
    "retold.assess.direction_training": ["train_direction"],
    "retold.assess.ordering": ["Ordering", "order"],
    "retold.assess.scan": ["Scan", "scan"],
    "retold.report.check_html": ["write_html"],
    "retold.report.check_json": ["write_json"],
    "retold.report.check_csv": ["write_csv"],
    "retold.report.check_pan": ["write_pan_xml"],
    "retold.report.check_text": ["write_texts"],
    "retold.report.check_summary": ["summary"],
    "retold.reuse.alignment.aligner": ["Passage", "align"],
    "retold.rewriting.intrinsic.marking": ["Mark"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
