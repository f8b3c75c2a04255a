"""How much of a file is read, and the refusal of one that cannot be checked."""

MEGABYTE = 1_000_000

MAX_CHARACTERS = 20_000_000
MAX_MARKDOWN_BYTES = 20 * MEGABYTE
MAX_TEXT_BYTES = 50 * MEGABYTE
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_XML_BYTES = 100 * MEGABYTE
MAX_TAGS = 3_000_000
MAX_MARKDOWN_BLOCKS = 200_000
MAX_DEPTH = 5_000
MAX_PAGES = 5_000
MAX_TEX_BYTES = 5 * MEGABYTE
MAX_PICTURES = 1_000
MAX_PIXELS = 80_000_000
MAX_RECOGNISED = 300

# What a parser may use for one file. The seconds are the processor's.
MAX_MEMORY = 1_500 * MEGABYTE
LEAST_SECONDS, MAX_SECONDS = 10, 300
SECONDS_PER_MEGABYTE, SECONDS_PER_COMPRESSED_MEGABYTE = 10, 60
OCR_MEMORY, OCR_SECONDS = 2_500 * MEGABYTE, 60 * MAX_RECOGNISED

EMPTY = "empty: it has no words"
ENCRYPTED = "encrypted: save a copy without the password"


class Refusal(Exception):
    """Why a file cannot be checked, without its path."""


def within(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise Refusal(f"too large: past the limit of {limit:,} {unit}")
