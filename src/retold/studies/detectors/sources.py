"""Finds the code of a detector without running it, so that the workflow can rerun it when that changes."""

import ast
import hashlib
import importlib.metadata
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.studies.evaluation.record import file_hash


def split_path(class_path: str) -> tuple[str, str]:
    """The module and the class of `module:Class` or `module.Class`."""
    module, _, name = class_path.replace(":", ".").rpartition(".")
    return module, name


def find_code(class_path: str, root: Path) -> dict[str, Any]:
    """The `code` files of a module and of its imports from the same folder, or an installed package's `version`."""
    module = split_path(class_path)[0]
    for folder in (root, *map(Path, filter(None, sys.path))):
        if folder.name not in ("site-packages", "dist-packages") and _file(folder, module.split(".")):
            found = _with_imports(folder, module.split("."))
            return {"code": sorted(Path(os.path.relpath(path, root)).as_posix() for path in found)}
    if packages := importlib.metadata.packages_distributions().get(module.partition(".")[0]):
        return {"version": importlib.metadata.version(packages[0])}
    raise RetoldError(
        f"there is no file {module.replace('.', '/')}.py, and no installed package has `{module}`"
    )


def contents_hash(paths: Iterable[Path]) -> str:
    """Of files, and of every file below folders. Their times will not do: a copied file may keep an old one."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(os.fsencode(file.relative_to(path)) + file_hash(file).encode())
    return digest.hexdigest()[:16]


def _file(folder: Path, module: list[str]) -> Path | None:
    path = folder.joinpath(*module)
    return next((each for each in (path / "__init__.py", Path(f"{path}.py")) if each.is_file()), None)


def _with_imports(folder: Path, first: list[str]) -> set[Path]:
    found, waiting = set(), [first]
    while waiting:
        if not (module := waiting.pop()):
            continue
        waiting.append(module[:-1])
        if (path := _file(folder, module)) and path not in found:
            found.add(path)
            waiting += _imports(path, list(path.parent.relative_to(folder).parts))
    return found


def _imports(path: Path, package: list[str]) -> Iterator[list[str]]:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise RetoldError(f"{path}, line {error.lineno}: {error.msg}") from error
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name.split(".") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            yield from (
                [*base, *filter(None, (node.module or "").split(".")), each.name] for each in node.names
            )
