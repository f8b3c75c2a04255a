"""The one way in which Retold writes a file, and the checks that keep it from overwriting a user's work."""

import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from retold.errors import RetoldError
from retold.files.failures import reported

Place: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: Place) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only if the block ends without an error.

    So a kill or a full disk leaves the older file as it was. A link is followed, and an older file's permissions
    are kept. A pipe or a device, such as /dev/stdout, is written directly. Errors name `path`.
    """
    with reported(path):
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        with _name_beside(target) as partial:
            with _successor(path, partial) as file:
                yield file
            partial.replace(target)


def write_file(path: Place, content: str | bytes) -> None:
    """Replace the file whole or not at all. Text is written in UTF-8, with its line ends as they are."""
    with replacing(path) as file:
        file.write(_encoded(content))


def write_files(contents: Iterable[tuple[Path, str | bytes]]) -> None:
    """As `write_file`, for files that belong together: if one cannot be written, all stay as they were."""
    with ExitStack() as spares:
        written = []
        for path, content in contents:
            target = Path(os.path.realpath(path))
            partial, older = (spares.enter_context(_name_beside(target)) for _ in range(2))
            with reported(path):
                if target.is_dir():
                    raise RetoldError(f"{path}: Is a directory")
                with _successor(path, partial) as file:
                    file.write(_encoded(content))
            written.append((path, target, partial, older))
        with ExitStack() as undo:
            for path, target, partial, older in written:
                with reported(path):
                    undo.callback(_restore, target, partial, older)
                    if target.exists():
                        target.replace(older)
                    partial.replace(target)
            undo.pop_all()


def _restore(target: Path, partial: Path, older: Path) -> None:
    with reported(target):
        if older.exists():
            older.replace(target)
        elif not partial.exists():
            target.unlink(missing_ok=True)


@contextmanager
def _name_beside(target: Path) -> Iterator[Path]:
    """For a hidden file in the same folder, which is removed after the block if it is there."""
    spare = target.with_name(f".retold-{secrets.token_hex(8)}.partial")
    try:
        yield spare
    finally:
        with suppress(OSError):
            spare.unlink()


@contextmanager
def _successor(path: Place, partial: Path) -> Iterator[BinaryIO]:
    """The new file `partial`, with the permissions of the one that it is to replace."""
    with partial.open("xb") as file:
        if Path(path).exists():
            _check_writable(Path(path))
            shutil.copymode(path, partial)
        yield file


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def write_json(path: Place, content: Any) -> None:
    write_file(path, json.dumps(content, indent=2) + "\n")


def make_folder(path: Place) -> None:
    """Make the folder and those above it, unless they exist."""
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RetoldError(f"{path}: cannot be made a folder ({error.strerror})") from error


def protect(targets: Iterable[Place], inputs: Iterable[Place]) -> None:
    """Refuse to write to any of the targets if it is one of the inputs, under any name or link."""
    existing = {identity: target for target in targets if (identity := _identity(target))}
    for path in inputs if existing else ():
        if (identity := _identity(path)) in existing:
            raise RetoldError(f"{existing[identity]}: is an input, and will not be overwritten")


def check_output(
    path: Path,
    inputs: Iterable[Place] = (),
    *,
    replaces: Callable[[Path], bool] = lambda _: True,
    otherwise: str = "exists",
) -> None:
    """Refuse, before any work is done, an output file that cannot be written or must not be replaced.

    An existing file with any content is replaced only if `replaces` accepts it; `otherwise` says what is wrong
    with it. This guards against slips such as `--html *.html`, where the shell makes the first document the output.
    """
    with reported(path):
        if path.is_dir() or not path.parent.is_dir():
            raise RetoldError(f"{path}: {'is a folder' if path.is_dir() else 'its folder does not exist'}")
        protect([path], inputs)
        if path.is_file() and path.stat().st_size and not replaces(path):
            raise RetoldError(f"{path}: {otherwise}, so it will not be overwritten")
        if path.is_file() or not path.exists():
            _check_writable(Path(os.path.realpath(path)).parent)
        if path.exists():
            _check_writable(path)


def check_json_output(path: Path, inputs: Iterable[Place]) -> None:
    """As `check_output`. An existing file must be named `.json`, or hold JSON."""
    check_output(
        path,
        inputs,
        replaces=lambda old: old.suffix.lower() == ".json" or not is_other_than_json(old),
        otherwise="exists and is not JSON",
    )


def is_other_than_json(path: Path) -> bool:
    """Whether this is a readable file whose content does not start as a JSON object does."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(1) not in b"{"
    except OSError:
        return False


def check_output_folder(
    path: Path, inputs: Iterable[Place], *, replaces: Callable[[Path], bool], otherwise: str
) -> None:
    """Refuse an output folder that holds an input, or a file that `replaces` does not accept. It may be missing."""
    with reported(path):
        nearest = next(each for each in (path, *path.parents) if each.exists())
        if not nearest.is_dir():
            raise RetoldError(f"{nearest}: is not a folder")
        _check_writable(nearest)
        real = path.resolve()
        if any(Path(os.path.realpath(each)).is_relative_to(real) for each in inputs):
            raise RetoldError(f"{path}: holds an input; give a new or empty folder")
        if any(each.is_file() and not replaces(each) for each in path.rglob("[!.]*")):
            raise RetoldError(f"{path}: {otherwise}; give a new or empty folder")


def _check_writable(path: Path) -> None:
    if not os.access(path, os.W_OK):
        raise RetoldError(f"{path}: cannot be written")


def _identity(path: Place) -> tuple[int, int | str] | None:
    """What all the names of one regular file have in common, or None if there is no such file."""
    try:
        status = Path(path).stat()
        # On Windows, some network and cloud drives number every file 0.
        return (status.st_dev, status.st_ino or os.path.realpath(path)) if Path(path).is_file() else None
    except (OSError, ValueError):
        return None
