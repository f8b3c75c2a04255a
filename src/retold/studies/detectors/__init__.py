"""A researcher's own detectors, given in the config as a class or as a file of predictions."""
