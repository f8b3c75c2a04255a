"""Each sentence's similarity to its nearest neighbour in a source, after Almquist and Karlgren (2011)."""
