"""Puts studies into MLflow: their runs, the data that they used, and their final models."""
