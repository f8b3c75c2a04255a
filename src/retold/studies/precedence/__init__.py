"""Training and measuring the direction model."""
