"""Closes the gap that a citation leaves, or fills it where the sentence needs a noun there."""

import re

from earmark.spoken.latex import FORMULA

GAP = "\0"

_GAPS = re.compile(r"(?:  *\0|\0)(?:[ ,;]*\0)*")
# "To" and "on" often end a clause ("the data that it is trained on [3]"), so they need their verb.
_NEEDS_OBJECT = re.compile(
    r"""\b(?:in|by|of|from|with|per|see|see\ also|follow(?:ing)?|as|like|unlike|than|and|cf\.
        |including|vs\.?|versus|(?<!as\ )follows|e\.g\.,?|for\ (?:example|instance),
        |(?:similar(?:ly)?|according|refer|readers?|compared|contrast|analogous|opposed|due)\ to
        |readers?\ (?:is|are)\ referred\ to
        |(?:based|buil[dt]s?|building|rel(?:y|ies)|draws?|drawing|improves?)\ (?:up)?on)\ ?$""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENS_CLAUSE = re.compile(r"(?:^[\w ]{1,20},|\b(?:while|whereas|but|although|that|since)|;) ?$")
_VERB = re.compile(
    r" (?:also |\w+ly )?(?:(?P<singular>\w{2,}ed|\w+[^s\W]s|is|found|took|gave|built|made)"
    r"|show|use|propose|find|present|introduce|report|describe|study|have|are|were|argue|suggest)\b"
)


def close_gaps(text: str) -> str:
    return _GAPS.sub(_stand_in, text) if GAP in text else text


def needs_noun(citation: re.Match[str]) -> bool:
    return _is_subject(citation) or bool(_NEEDS_OBJECT.search(before(citation)))


def before(found: re.Match[str], reach: int = 40) -> str:
    return found.string[max(found.start() - reach, 0) : found.start()]


def in_formula(found: re.Match[str]) -> bool:
    if "$" not in found.string and "\\" not in found.string:
        return False
    return any(each.start() < found.start() < each.end() for each in FORMULA.finditer(found.string))


def _is_subject(found: re.Match[str]) -> bool:
    if found.start() == 0:
        return bool(re.match(r" [a-z]", found.string[found.end() :]))
    has_verb = _VERB.match(found.string, found.end())
    return bool(has_verb and _OPENS_CLAUSE.search(found.string, 0, found.start()))


def _stand_in(gap: re.Match[str]) -> str:
    if _is_subject(gap):
        verb = _VERB.match(gap.string, gap.end())
        noun = "earlier work" if verb and verb["singular"] else "other authors"
        return f" {noun}" if gap.start() else noun.capitalize()
    if needs_noun(gap):
        return " those in earlier work" if before(gap).endswith("such as") else " earlier work"
    return " " * gap.string[gap.end() :][:1].isalnum()
