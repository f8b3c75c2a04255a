"""Which code a job ran: the commit, and how the working files differed from it."""

import hashlib
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_CODE = ["src", "rules", "Snakefile"]


class Provenance(NamedTuple):
    commit: str = ""
    uncommitted: tuple[str, ...] = ()
    diff: bytes = b""

    def save_diff(self, study: Path) -> str:
        """Its path from the study's folder. A diff may hold anything, so it goes with the logs, which git ignores."""
        if not self.diff:
            return ""
        name = f"logs/diffs/{hashlib.sha256(self.diff).hexdigest()[:16]}.diff"
        (study / name).parent.mkdir(parents=True, exist_ok=True)
        (study / name).write_bytes(self.diff)
        return name


def provenance(root: Path, own_code: Iterable[Path] = ()) -> Provenance:
    """Covers the project at `root` and the researcher's own files in it. Empty outside a git repository."""

    def git(*arguments: str) -> bytes:
        command = ["git", "--no-optional-locks", "--literal-pathspecs", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True).stdout

    def names(*arguments: str) -> list[str]:
        return os.fsdecode(git(*arguments, "-z", "--", *paths)).split("\0")[:-1]

    try:
        commit = git("rev-parse", "--verify", "--quiet", "HEAD").decode().strip()
    except OSError:  # git is not installed
        commit = ""
    if not commit:
        return Provenance()
    paths = [*_CODE, *(str(path.relative_to(root)) for path in own_code if path.is_relative_to(root))]
    diff = ["diff", "--no-color", "--no-ext-diff", "--relative"]
    changed, new = names(*diff, "HEAD", "--name-only"), names("ls-files", "--others", "--exclude-standard")
    patches = [
        git(*diff, "HEAD", "--", *paths),
        *(git(*diff, "--no-index", os.devnull, each) for each in new),
    ]
    return Provenance(commit, tuple(sorted(changed + new)), b"".join(patches))
