"""A stored index of sources, and the search in it for what a document may have taken from them."""
