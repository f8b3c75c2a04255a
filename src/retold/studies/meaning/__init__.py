"""Training and measuring the matchers by meaning."""
