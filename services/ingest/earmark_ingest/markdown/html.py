"""HTML inside Markdown, which gives only the text that a reader would see."""

import re
from collections.abc import Iterator
from html import unescape

from earmark_ingest.document import Block
from earmark_ingest.rows import table_text

_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.I)
_TAG = re.compile(
    r"</?(a|abbr|b|blockquote|br|caption|center|code|details|div|em|figcaption|figure|font|h[1-6]"
    r"|hr|i|iframe|img|kbd|li|mark|ol|p|pre|section|small|span|strong|sub|summary|sup|svg|table"
    r"|tbody|td|th|thead|tr|u|ul)\b[^<>]*>",
    re.IGNORECASE,
)
_SCRIPTS = {"<sup>": "^{", "<sub>": "_{", "</sup>": "}", "</sub>": "}"}
_APART = re.compile(r"br|div|p|li|t[dhr]|h\d", re.IGNORECASE)
_HEADING = re.compile(r"\s*<h([1-6])\b[^<>]*>(.*?)</h\1>", re.DOTALL | re.IGNORECASE)
_ROW = re.compile(r"<tr\b[^<>]*>", re.IGNORECASE)
_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)


def html_blocks(markup: str) -> Iterator[Block]:
    before, *rows = _ROW.split(_UNSEEN.sub("", markup))
    if heading := _HEADING.match(before):
        yield Block("heading", _seen(heading[2]), level=int(heading[1]))
        before = before[heading.end() :]
    yield Block("caption" if rows else "paragraph", _seen(before))
    if rows:
        headers, *cells = ([_seen(cell) for cell in _CELL.split(row)[1:]] for row in rows)
        yield Block("table", table_text(headers, cells))


def untagged(markup: str) -> str:
    """What is no HTML element, such as the token <unk>, is the author's text and stays."""
    return _TAG.sub(
        lambda tag: _SCRIPTS.get(tag[0].lower(), " " * bool(_APART.fullmatch(tag[1]))),
        _UNSEEN.sub("", markup),
    )


def _seen(markup: str) -> str:
    return " ".join(unescape(untagged(markup)).split())
