"""Reads a text file, whether its paragraphs are long lines or wrapped by hand."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from earmark.paper import Kind
from earmark_ingest.decoding import decode
from earmark_ingest.document import Block, Document
from earmark_ingest.parts import part_named
from earmark_ingest.rows import table_text

_RULE = re.compile(r"[-=~*_#+|:][-=~*_#+|: ]{2,}")
_HASHES = re.compile(r"(#{1,6}) +")
_CELL_GAP = re.compile(r" *\t\s*| {3,}| *\| +")
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]+(?=\.)|[A-Z](?=\.))\.? +[A-Z]")
_ITEM = re.compile(r"[-*•] |\[\d{1,3}\] |\d{1,3}[.)] ")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")
_WIDEST_WRAP = 132


def read_text(data: bytes, file_name: str) -> Document:
    text = decode(data)
    words = set(re.findall(r"\w+(?:-\w+)*", text.lower())) if "-\n" in text else set()
    first, *rest = [_block(lines, words) for lines in _paragraphs(text.split("\n"))]
    if rest and _is_title(first.text):
        return Document(first.text, [Block("title", first.text), *rest])
    return Document(PurePath(file_name).stem, [first, *rest])


def _is_title(text: str) -> bool:
    is_section = _is_usual_heading(text) or (re.match(r"(?:1|I)\.? ", text) and "." in text)
    return len(text) <= 200 and not text.endswith(".") and not is_section


def _paragraphs(lines: Sequence[str]) -> Iterator[list[str]]:
    lengths = sorted(len(line.strip()) for line in lines if line.strip())
    width = lengths[len(lengths) * 9 // 10]
    group: list[str] = []
    for line in map(str.strip, lines):
        is_rule = bool(_RULE.fullmatch(line))
        if is_rule and group and _is_row(group[-1]):
            continue
        if group and (not line or is_rule or _starts_anew(group, line, width)):
            yield group
            group = []
        if line and not is_rule:
            group.append(line)
    if group:
        yield group


def _starts_anew(group: Sequence[str], line: str, width: int) -> bool:
    """With no blank line between them, a paragraph ends where its line had room for more."""
    last = group[-1]
    if len(group) > 1 and all(map(_is_row, group[:2])):
        return not _is_row(line)
    if len(group) == 1 and _is_row(line) and not line[0].islower():
        return not _is_row(last)
    if _HASHES.match(line) or _HASHES.match(last):
        return True
    if line[0].islower():
        return False
    ends = bool(_SENTENCE_END.search(last))
    if _is_usual_heading(line) or (_is_usual_heading(last) and len(group) == 1):
        return True
    if _ITEM.match(line) and (ends or _ITEM.match(group[0])):
        return True
    has_room = width > _WIDEST_WRAP or len(last) + len(line.split()[0]) < 0.8 * width
    return has_room and (ends or (len(group) == 1 and _is_heading(last)))


def _block(lines: Sequence[str], words: set[str]) -> Block:
    if len(lines) > 1 and all(map(_is_row, lines)):
        headers, *rows = (_CELL_GAP.split(line.strip("| ")) for line in lines)
        return Block("table", table_text(headers, rows))
    if hashes := _HASHES.match(lines[0]):
        return Block("heading", lines[0][hashes.end() :], level=len(hashes[1]))
    text = re.sub(r"\b(\w++)-\n(?=(\w+))", lambda found: _unwrapped(found, words), "\n".join(lines))
    text = " ".join(text.split())
    kind: Kind = "heading" if len(lines) == 1 and _is_heading(text) else "paragraph"
    number = _NUMBERED.match(text)
    depth = number[1].count(".") + 1 if number else 1
    return Block(kind, text, level=depth if kind == "heading" else 0)


def _unwrapped(found: re.Match[str], words: set[str]) -> str:
    """A hyphen at a line's end stays if the paper writes it elsewhere, or joins two whole words."""
    left, right = found[1].lower(), found[2].lower()
    is_compound = f"{left}-{right}" in words or not found[2].islower() or not left.isalpha()
    is_chain = found.string[found.start() - 1 : found.start()] == "-"
    return found[1] + "-" * ((is_compound or is_chain) and left + right not in words)


def _is_row(line: str) -> bool:
    """Cells set apart by tabs, bars or runs of spaces. Justified prose has runs of two at most."""
    return bool(_CELL_GAP.search(line)) and not _ITEM.match(line) and not line.endswith(".")


def _is_heading(line: str) -> bool:
    if _is_usual_heading(line):
        return True
    if len(line) > 80 or line[-1] in ".,;:!" or re.search(r"[=@|]", line):
        return False
    return bool(_NUMBERED.match(line)) or (line[0].isupper() and len(line.split()) <= 8)


def _is_usual_heading(line: str) -> bool:
    return not line.endswith(".") and part_named(line) is not None
