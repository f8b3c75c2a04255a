"""What the user is told about an index that is not as it was written."""

from pathlib import Path

from retold.errors import RetoldError


def damaged(folder: Path | None, cause: str) -> RetoldError:
    return RetoldError(
        f"{folder}: the index is damaged ({cause}); restore the folder from a backup, "
        "or delete it and run `retold index` on the sources again"
    )
