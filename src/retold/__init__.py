"""Find reused text and tell which version came first."""
