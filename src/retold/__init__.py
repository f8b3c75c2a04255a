"""Find reused text and tell which version came first."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from retold.errors import RetoldError
from retold.kernel_cache import ensure_kernel_cache

if TYPE_CHECKING:
    from retold.alignment.aligner import Passage
    from retold.checking.check import check
    from retold.checking.decisions import decide, read_decisions
    from retold.checking.findings import Findings
    from retold.checking.indexing import build_index
    from retold.meaning.pair.aligner import align
    from retold.outputs.csv_file import write_csv
    from retold.outputs.findings_file import load_findings, save_findings
    from retold.outputs.json_file import write_json
    from retold.outputs.page.html_file import write_html
    from retold.outputs.pan_xml import write_pan_xml
    from retold.outputs.summary import summary
    from retold.outputs.texts import write_texts
    from retold.precedence.direction import Direction, direction
    from retold.precedence.ordering import Ordering, order
    from retold.precedence.own_training import train_direction
    from retold.scanning.marking import Mark
    from retold.scanning.scan import Scan, scan
    from retold.search.indexing import drop_from_index, list_index, verify_index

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
    "decide",
    "direction",
    "drop_from_index",
    "list_index",
    "load_findings",
    "order",
    "read_decisions",
    "save_findings",
    "scan",
    "summary",
    "train_direction",
    "verify_index",
    "write_csv",
    "write_html",
    "write_json",
    "write_pan_xml",
    "write_texts",
]

ensure_kernel_cache()

# Loaded at first use, so that importing the package does not import NumPy and Numba.
_MODULES = {
    "retold.checking.check": ["check"],
    "retold.checking.decisions": ["decide", "read_decisions"],
    "retold.checking.findings": ["Findings"],
    "retold.checking.indexing": ["build_index"],
    "retold.search.indexing": ["drop_from_index", "list_index", "verify_index"],
    "retold.precedence.direction": ["Direction", "direction"],
    "retold.precedence.own_training": ["train_direction"],
    "retold.precedence.ordering": ["Ordering", "order"],
    "retold.scanning.scan": ["Scan", "scan"],
    "retold.outputs.page.html_file": ["write_html"],
    "retold.outputs.findings_file": ["load_findings", "save_findings"],
    "retold.outputs.json_file": ["write_json"],
    "retold.outputs.csv_file": ["write_csv"],
    "retold.outputs.pan_xml": ["write_pan_xml"],
    "retold.outputs.texts": ["write_texts"],
    "retold.outputs.summary": ["summary"],
    "retold.alignment.aligner": ["Passage"],
    "retold.meaning.pair.aligner": ["align"],
    "retold.scanning.marking": ["Mark"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
