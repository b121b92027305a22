"""Bookmarks, which are made by a tap or by a spoken command."""

from earmark.store.database import Transaction
from earmark.store.tables import BookmarkRow


def add(tx: Transaction, paper_id: str, sentence_id: str) -> None:
    """Does nothing if the sentence has one already."""
    row = tx.insert(BookmarkRow).values(paper_id=paper_id, sentence_id=sentence_id)
    tx.connection().execute(row.on_conflict_do_nothing())
