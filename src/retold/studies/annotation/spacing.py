"""Spaces between tokens, decided by the tokens alone, so that how a writer typed them cannot matter."""

_NO_SPACE_BEFORE = {*",.;:!?)]%-", "...", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}
_NO_SPACE_AFTER = {*"([$£-"}


def spaces(tokens: list[str]) -> list[bool]:
    """Whether a space follows each token."""
    result, quoting = [], False
    for position, token in enumerate(tokens[:-1]):
        following = tokens[position + 1]
        quoting ^= token == '"'
        closes = following == '"' and (quoting or position == len(tokens) - 2)
        opens = token == '"' and quoting
        result.append(
            not (opens or closes or token in _NO_SPACE_AFTER or following.lower() in _NO_SPACE_BEFORE)
        )
    return [*result, False][: len(tokens)]


def detokenise(tokens: list[str]) -> str:
    """Join tokens into a text with conventional spacing."""
    return "".join(token + " " * space for token, space in zip(tokens, spaces(tokens), strict=True))
