"""One reader for each file format, and the code that they share."""
