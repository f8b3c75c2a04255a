"""What users ask, and the trained models that answer it."""
