"""Spaces between tokens, decided by the tokens alone, so that how a writer typed them cannot matter."""

_CLINGS_LEFT = {*",.;:!?)]%-", "...", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}
_CLINGS_RIGHT = {*"([$£-"}


def spaces(tokens: list[str]) -> list[bool]:
    """Whether a space follows each token."""
    result, quoting = [], False
    for position, token in enumerate(tokens[:-1]):
        following = tokens[position + 1]
        quoting ^= token == '"'
        closes = following == '"' and (quoting or position == len(tokens) - 2)
        opens = token == '"' and quoting
        result.append(not (opens or closes or token in _CLINGS_RIGHT or following.lower() in _CLINGS_LEFT))
    return [*result, False][: len(tokens)]


def detokenise(tokens: list[str]) -> str:
    return "".join(token + " " * space for token, space in zip(tokens, spaces(tokens), strict=True))
