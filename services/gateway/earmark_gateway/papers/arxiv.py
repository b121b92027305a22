"""Finding the arXiv id in what a listener pasted. Nothing else of it is ever used."""

import re

_REFERENCE = re.compile(
    r"""
    (?: arxiv:\s* | (?:https?://)? (?: (?:www\.|export\.)? arxiv\.org/(?:abs|pdf|html)/
                                     | (?:dx\.)? doi\.org/10\.48550/arxiv\. ) )?
    (?P<id> (?: \d{4}\.\d{4,5} | [a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7} ) (?:v\d{1,3})? )
    (?:\.pdf)? /? (?:[?\#]\S*)?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def arxiv_id(reference: str) -> str | None:
    match = _REFERENCE.fullmatch(reference)
    # The subject class of an old id (math.GT/0309136) is not part of its address.
    return re.sub(r"\.[a-z]{2}/", "/", match["id"].lower()) if match else None
