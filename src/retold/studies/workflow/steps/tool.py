"""Gets a program or a model into the cache."""

from retold.studies import tools


def run(*, tool: str) -> None:
    tools.provide(tool)
