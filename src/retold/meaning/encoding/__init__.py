"""The sentence encoder, its cheap static vectors, and the sentences that it reads."""
