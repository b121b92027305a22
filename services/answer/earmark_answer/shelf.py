"""The papers that were last asked about, kept in memory between questions."""

import threading
from collections import OrderedDict

from sqlalchemy.orm import Session

from earmark.store import papers
from earmark.store.tables import PaperRow
from earmark_answer.index import PaperIndex


class Shelf:
    def __init__(self, most_characters: int = 2_000_000) -> None:
        self._most_characters = most_characters
        self._indexes: OrderedDict[str, PaperIndex] = OrderedDict()
        self._lock = threading.Lock()

    def index_of(self, db: Session, row: PaperRow) -> PaperIndex:
        """Passages never change, but a scan gains more while it is being read."""
        index = self._indexes.get(row.id)
        if index is None or len(index.passages) != row.passage_count:
            index = _load(db, row)
        with self._lock:
            self._indexes.pop(row.id, None)
            while self._indexes and self._size() + index.size > self._most_characters:
                self._indexes.popitem(last=False)
            self._indexes[row.id] = index
            return index

    def _size(self) -> int:
        return sum(index.size for index in self._indexes.values())


def _load(db: Session, row: PaperRow) -> PaperIndex:
    paper = papers.load(db, row)
    paper.title = row.title
    for passage in paper.passages:
        for sentence in passage.sentences:
            sentence.boxes.clear()
    return PaperIndex(paper)
