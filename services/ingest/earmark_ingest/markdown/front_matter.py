"""The YAML block that may open a Markdown file."""

import re
from typing import NamedTuple

import yaml

_TITLE_LINE = re.compile(r"^title: *(.+)", re.MULTILINE)


class FrontMatter(NamedTuple):
    title: str
    authors: list[str]
    abstract: str


def read_front_matter(source: str) -> FrontMatter:
    try:
        fields = yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # Most often a title with a colon and no quotation marks.
        fields = {"title": line[1]} if (line := _TITLE_LINE.search(source)) else {}
    fields = fields if isinstance(fields, dict) else {}
    people = fields.get("author") or fields.get("authors") or []
    names = [
        _line(person.get("name") if isinstance(person, dict) else person)
        for person in (people if isinstance(people, list) else [people])
    ]
    authors = [name for name in names if name]
    return FrontMatter(_line(fields.get("title")), authors, _line(fields.get("abstract")))


def _line(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""
