"""The model `best`: richer features than the paper's, for its own datasets. It is not meant for other texts."""
