from retold.studies import tools


def run(*, tool: str) -> None:
    tools.provide(tool)
