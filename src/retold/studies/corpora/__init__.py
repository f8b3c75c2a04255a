"""Getting and reading corpora, and building datasets from them."""
