"""Training and measuring the aligner."""
