"""The sections of the report on Chong and Specia (2012)."""
