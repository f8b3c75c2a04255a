"""A word space by Random Indexing, in which Almquist and Karlgren (2011) compare sentences."""
