"""The steps that index an archive and check documents against it."""
