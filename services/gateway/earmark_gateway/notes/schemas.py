from pydantic import BaseModel


class Bookmark(BaseModel):
    sentence_id: str
    text: str
    section: str
    page: int


class Bookmarks(BaseModel):
    items: list[Bookmark]
    """In the paper's order."""
