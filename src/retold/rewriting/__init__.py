"""Is this text a rewrite, and which version came first?"""
