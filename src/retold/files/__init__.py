"""Users' files: finding them, reading each as a `Document`, and writing outputs safely."""
