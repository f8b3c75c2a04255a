"""The model `best`: all that helps on the paper's own datasets, whether or not it would carry over to others."""
