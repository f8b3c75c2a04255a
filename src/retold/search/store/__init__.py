"""The index: the sources' texts, and sorted postings that lead from a key to the places that have it.

On disk it is a folder. `segments` are files that never change, each with the texts and postings of some sources.
The `catalogue` is an SQLite database that says which segments make up the index, and what each source is. An update
writes new segments, commits the catalogue and then deletes the segments that it replaced. So a kill or a full disk
leaves the last good index, and no file keeps the text of a dropped source. All that is read has a checksum.
"""

from retold.search.store.index import Entry, Index
from retold.search.store.opening import index_readings, opened, own_files, scratch_index
from retold.search.store.postings import MOST_PLACES

__all__ = ["MOST_PLACES", "Entry", "Index", "index_readings", "opened", "own_files", "scratch_index"]
