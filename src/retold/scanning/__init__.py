"""Finding passages that do not fit their document, with no sources to compare them with."""
