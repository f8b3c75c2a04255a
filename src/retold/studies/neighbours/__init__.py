"""Almquist and Karlgren (2011): finding reuse by nearest neighbours."""
