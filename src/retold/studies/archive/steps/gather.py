import shutil
from pathlib import Path


def run(*, shards: list[Path], outputs: Path, table: Path) -> None:
    """Every check's outputs in one folder, and their tables joined under one header."""
    outputs.mkdir(0o700)
    for path in (each for shard in shards for each in shard.glob("[!.]*")):
        shutil.copy(path, outputs)
    with table.open("wb") as joined:
        for number, path in enumerate(sorted(outputs.glob("*.csv"))):
            content = path.read_bytes()
            joined.write(content.partition(b"\n")[2] if number else content)
