"""Addresses, of which a listener can use no more than the site."""

import re

_END = r"""(?:[^\s<>()\[\]]|\([^\s()]*\))*(?<![.,;:!?'"”’}])"""
_DOI = re.compile(rf"(?:https?://(?:dx\.)?doi\.org/|\bdoi: ?|\b)10\.\d{{4,9}}/{_END}", re.I)
_EMAIL = re.compile(r"(?<![\w.+-])([\w.+-]{1,64})@([\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,})")
_LINK = re.compile(
    rf"""<?(?:\b(?:https?|ftp):\ ?//\ ?(?:www\.\ ?)?|\bwww\.\ ?
            |(?<![\w.@-])(?=(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|ai)\b))
         (?P<site>[\w-]+(?:\.[\w-]+|\.\ (?:com|org|net|edu|gov|io)\b)*)
         {_END}(?:(?<=/)\ (?=[\w.~-]+/\S){_END})*>?""",
    re.VERBOSE,
)
_HINT = re.compile(
    r"[:@.](?:(?<!\.)(?:\S*[/.]| //)|(?:com|org|net|edu|gov|io|ai)\b|(?<=ww\.)|\d{4,9}/)"
)


def say_links(text: str) -> str:
    if not _HINT.search(text):
        return text
    if "10." in text:
        text = _DOI.sub("a DOI link", text)
    if "@" in text:
        text = _EMAIL.sub(lambda found: _dotted(f"{found[1]} at {found[2]}"), text)
    return _LINK.sub(lambda found: _dotted(found["site"]), text) if _HINT.search(text) else text


def _dotted(name: str) -> str:
    return name.replace(".", " dot ")
