"""Tags, lemmas, dependencies and entities, from spaCy or Stanza."""
