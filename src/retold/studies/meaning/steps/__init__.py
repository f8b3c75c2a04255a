"""One module for each rule of the workflow. Its `run` reads the inputs and writes the outputs."""
