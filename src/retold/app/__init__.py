"""The local web app of `retold serve`."""
