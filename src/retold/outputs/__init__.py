"""Findings as a summary, JSON, CSV, PAN XML, extracted text and an HTML page."""
