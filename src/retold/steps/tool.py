from retold import tools


def run(*, tool: str) -> None:
    tools.provide(tool)
