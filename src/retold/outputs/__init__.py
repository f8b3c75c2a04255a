"""Findings as a summary, JSON, CSV, PAN XML, extracted text, an HTML page, and a file that holds them whole."""
