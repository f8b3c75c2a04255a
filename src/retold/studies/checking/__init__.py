"""Training and measuring `retold check`."""
