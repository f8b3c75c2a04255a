"""How Numba compiles kernels, and a place for them: it keeps them beside the package or in the user's cache folder."""

import atexit
import os
from pathlib import Path
from typing import Any

KERNEL: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
"""Options for `njit` under which a kernel compiles soonest. It cannot make an array, so its caller passes them in.

The first check after installing waits for every kernel that it uses, about a second for each 50 lines. So a kernel
on that path holds only what NumPy cannot do, and has one signature.
"""


def ensure_kernel_cache() -> None:
    """If it can write to neither, Numba refuses to run. Kernels then last as long as this process."""
    user = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111 (never raises)
    nearest = next(folder for folder in (user, *user.parents) if os.path.exists(folder))  # noqa: PTH110
    if os.environ.get("NUMBA_CACHE_DIR") or any(
        os.access(p, os.W_OK) for p in (Path(__file__).parent, nearest)
    ):
        return
    from tempfile import TemporaryDirectory

    folder = TemporaryDirectory(prefix="retold-")
    atexit.register(folder.cleanup)
    os.environ["NUMBA_CACHE_DIR"] = folder.name
