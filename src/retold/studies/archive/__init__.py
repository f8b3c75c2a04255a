"""A large archive of a user's own, indexed and searched in shards."""
