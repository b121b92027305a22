"""Names each block's section, and leaves the back matter out of the narration."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from earmark_ingest.document import Block


class Part(Enum):
    ABSTRACT = auto()
    BODY = auto()
    REFERENCES = auto()
    NOTES = auto()
    """Thanks, declarations and other matter that is about the paper."""
    APPENDIX = auto()


_NUMBER = re.compile(r"^(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,5}\.?|[A-Z]\.)\s+|^[^\w(]+")
_NAMES = {
    Part.ABSTRACT: r"abstract|summary|resumen|résumé|resumo|zusammenfassung|sommario|synopsis",
    Part.REFERENCES: (
        r"(?:(?:supplementa\w+|additional|selected|methods|list of) )?references?"
        r"(?: (?:and|&) \w+(?: reading)?| cited| list)?|notes and references|bibliograph(?:y|ie)"
        r"|(?:literature|works) cited|cited literature|literatur(?:e|verzeichnis)?|further reading"
        r"|bibliograf[ií]a(?: \w+)?|r[eé]f[eéê]renc[ei]a?s(?: bibliogr\w+)?"
    ),
    Part.NOTES: (
        r"acknowledge?ments?(?: (?:and|&) .*)?|agradecim\w+|remerciements|danksagung|thanks"
        r"|(?:sources? of )?funding(?:/support| (?:sources?|information|statement|and .*))?"
        r"|financial (?:support|disclosures?)|grant support|study funding|role of the fund.*"
        r"|(?:credit )?author(?:s|[’']s|s[’'])?(?:ship)? (?:contributions?|information|details|notes?"
        r"|affiliations?|disclosures?|statement|biograph\w+)(?: .*)?|contributors|authorship"
        r"|contributions of (?:the )?authors|about the authors?|biograph(?:y|ies)|affiliations?"
        r"|(?:declarations? of |potential |disclosure of )?(?:competing|conflicts? of|conflicting)"
        r"(?: financial)? interests?(?: .*)?|declarations?(?: of .*)?|statements and declarations"
        r"|disclosures?(?: statement| of .*)?|disclaimer|compliance with ethical standards"
        r"|(?:data|code|materials?|software)(?:,? (?:and )?(?:data|code|materials?|software))*"
        r" (?:availability|accessibility|sharing)(?: statement)?|availability of .*"
        r"|consent for publication|ethics declarations|(?:additional|article) information"
        r"|(?:electronic |online )?(?:supplementa\w+|supporting) (?:data|information|files?)"
        r"|publisher[’']?s? note|open access|orcid(?: ids?)?|(?:list of )?abbreviations(?: used)?"
        r"|correspond(?:ence|ing authors?)|(?:table of )?contents|list of (?:figures|tables)"
        r"|key ?words?(?: and phrases)?|index terms|ccs concepts|general terms"
        r"|categories and subject descriptors|acm reference format|(?:end|foot)notes|notes"
        r"|(?:figure|table) (?:legends?|captions?)|figures|tables|reporting summary|peer review.*"
    ),
    Part.APPENDIX: (
        r"(?:online |technical )?(?:appendix|appendices|annex|anexos?|apéndice|anhang)\b.*"
        r"|(?:supplementa\w+|extended data)(?: (?:materials?|methods|figures?|tables?|text)\b.*)?"
    ),
    Part.BODY: (
        r"introduc(?:tion|ción|ção)|einleitung|background|related work|main(?: text)?"
        r"|(?:(?:materials?|patients|subjects) (?:and|&) |online |star\W*)?methods?(?: and materials)?"
        r"|methodology|experimental(?: procedures?| section)?|experiments"
        r"|results(?: and discussion)?|(?:general )?discussion|conclusi[oó]n(?:e?s)?|concluding remarks"
    ),
}
_PART = re.compile("|".join(f"(?P<{part.name}>{names})" for part, names in _NAMES.items()))
_NARRATED = ("title", "heading", "paragraph", "equation")
_LETTERED = re.compile(r"[A-Z](?:\.\d+)*\.?\s")


def part_named(heading: str) -> Part | None:
    """The part of a paper that a heading opens, if it is one of the usual ones."""
    if len(heading) > 120:
        return None
    found = _PART.fullmatch(_NUMBER.sub("", heading).rstrip(" .:—–-|").lower())
    return Part[found.lastgroup] if found and found.lastgroup else None


def mark_sections(blocks: Sequence[Block]) -> None:
    section = ""
    for block, part in zip(blocks, _parts(blocks), strict=True):
        if block.kind == "heading":
            section = block.text
        elif block.kind == "paragraph" and part is Part.REFERENCES:
            block.kind = "reference"
        block.section = section
        block.narrated &= block.kind in _NARRATED and part in (Part.ABSTRACT, Part.BODY)


def _parts(blocks: Sequence[Block]) -> list[Part]:
    """Back matter lasts to the end of the paper, unless its methods or its body come after."""
    lengths = [len(block.text) * (block.kind == "paragraph") for block in blocks]
    parts, part, level, ended, read, whole = [], Part.BODY, 0, False, 0, sum(lengths)
    for block, length in zip(blocks, lengths, strict=True):
        read += length
        if block.kind == "heading":
            named = part_named(block.text)
            if named is Part.APPENDIX and read < 0.15 * whole:
                named = Part.NOTES
            following = _part_after(part, named, block.level > level, ended)
            if following is not part or named:
                part, level = following, block.level
            ended |= part in (Part.REFERENCES, Part.APPENDIX) and read > 0.3 * whole
            ended &= part is not Part.BODY
        parts.append(part)
    return parts


def _part_after(part: Part, named: Part | None, is_deeper: bool, ended: bool) -> Part:
    if named in (Part.REFERENCES, Part.NOTES, Part.APPENDIX):
        return named
    if part is Part.APPENDIX or (is_deeper and not named and part is Part.NOTES):
        return part
    if ended and not (named is Part.BODY and not is_deeper):
        return Part.APPENDIX
    return Part.BODY
