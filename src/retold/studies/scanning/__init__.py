"""Training and measuring the scanner."""
