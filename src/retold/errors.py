"""The error that users can act on."""


class RetoldError(Exception):
    """Bad input or a missing resource. The message names the file and the cause, and is shown as it is."""
