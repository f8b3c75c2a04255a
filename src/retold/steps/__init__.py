"""One thin entry for each rule of the workflow."""
