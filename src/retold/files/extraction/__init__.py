"""What the readers share: reading order, what cannot be seen, pictures of text, and the warnings about them."""
