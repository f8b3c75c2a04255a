"""Where MLflow's store is, and how it follows its folder to another place.

This reads SQLite directly: MLflow cannot change where artifacts are, and takes seconds to import.
"""

import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

_SQLITE = "sqlite:///"
_ARTIFACTS = "mlartifacts"
# The columns in which MLflow keeps absolute paths.
_PATHS = [
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("logged_models", "artifact_location"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
]


@dataclass(frozen=True)
class Location:
    uri: str
    home: Path
    """The folder of a SQLite store's database and artifacts, or else the project's."""
    is_default: bool

    @classmethod
    def of(cls, root: Path) -> "Location":
        """For the project at `root`. DVC's temporary copy for a queued experiment uses the real project's store."""
        for folder in root.parents:
            if folder.parts[-3:] == (".dvc", "tmp", "exps"):
                root = folder.parents[2]
        if not (uri := os.environ.get("MLFLOW_TRACKING_URI")):
            return cls(f"{_SQLITE}{root / 'mlflow.db'}", root, True)
        if not uri.startswith(_SQLITE):
            return cls(uri, root, False)
        database = root / uri.removeprefix(_SQLITE)
        return cls(f"{_SQLITE}{database}", database.parent, False)

    @property
    def database(self) -> Path | None:
        return Path(self.uri.removeprefix(_SQLITE)) if self.uri.startswith(_SQLITE) else None

    @property
    def artifacts(self) -> str | None:
        """A server chooses for itself."""
        return str(self.home / _ARTIFACTS) if self.database else None

    @property
    def lock(self) -> Path:
        return Path(f"{self.database}.lock") if self.database else self.home / "results" / ".mlflow.lock"

    def lacks(self, experiment: str) -> bool:
        """Whether a SQLite store is without this experiment, or has it from before a move."""
        query = "SELECT 1 FROM experiments WHERE name = ? AND lifecycle_stage = 'active'"
        return bool(self.database and (not self._select(query, experiment) or self._earlier_places()))

    def follow_move(self) -> None:
        """Point the store at the artifacts beside it, if it was made in another folder."""
        for earlier in self._earlier_places():
            with closing(sqlite3.connect(str(self.database), timeout=60)) as connection, connection:
                for table, column in _PATHS:
                    connection.execute(
                        f"UPDATE {table} SET {column} = :now || substr({column}, length(:earlier) + 1) "
                        f"WHERE substr({column} || '/', 1, length(:earlier) + 1) = :earlier || '/'",
                        {"now": self.artifacts, "earlier": earlier},
                    )

    def _earlier_places(self) -> set[str]:
        """A store that the user named may be shared, so there a folder that still exists has not moved."""
        places = {row[0] for row in self._select("SELECT artifact_location FROM experiments")} - {
            self.artifacts
        }
        local = {place for place in places if place and place[0] == "/" and Path(place).name == _ARTIFACTS}
        if self.is_default:
            return local
        return {place for place in local if not Path(place).exists() and (self.home / _ARTIFACTS).exists()}

    def _select(self, query: str, *values: str) -> list[tuple[str, ...]]:
        if not self.database or not self.database.exists():
            return []
        try:
            with closing(sqlite3.connect(self.database, timeout=60)) as connection:
                return connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError:  # not set up yet, or damaged, which MLflow will say
            return []
