"""A listener's bookmarks and answers as one Markdown file."""

import re
from collections.abc import Iterator, Sequence

from earmark.store.questions import Exchange
from earmark_gateway.notes.schemas import Bookmark

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$!]|^[-+=]|(?<=\w):(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def notes(title: str, bookmarks: Sequence[Bookmark], exchanges: Sequence[Exchange]) -> str:
    return "\n\n".join(_paragraphs(title, bookmarks, exchanges)) + "\n"


def _paragraphs(
    title: str, bookmarks: Sequence[Bookmark], exchanges: Sequence[Exchange]
) -> Iterator[str]:
    yield f"# {_plain(title)}"
    if bookmarks:
        yield "## Bookmarks"
    for bookmark in bookmarks:
        yield f"> {_plain(bookmark.text)}"
        yield _plain(_where(bookmark.section, bookmark.page))
    if exchanges:
        yield "## Questions"
    for question, answer in exchanges:
        yield f"### {_plain(question.text or '')}"
        said = _plain(" ".join(sentence.text for sentence in answer.sentences))
        if said:
            yield f"> {said}" if answer.outcome == "quoted" else said
        if answer.outcome not in ("answered", "quoted"):
            yield f"*{_plain(answer.message)}*"
        if places := dict.fromkeys(_where(s.section, s.page) for s in answer.sources):
            yield _plain(f"Sources: {'; '.join(places)}")


def _where(section: str, page: int) -> str:
    return f"{section}, page {page}" if section else f"Page {page}"


def _plain(text: str) -> str:
    """One line that any Markdown reader shows as it stands."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
