from retold.studies.corpora.store import store_pairs, stored_pairs

__all__ = ["store_pairs", "stored_pairs"]
