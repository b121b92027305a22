"""Names each block's section, and leaves the back matter out of the narration."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate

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
        r"|publisher[’']?s? note|open access|orcid(?: ids?)?"
        r"|(?:list of )?(?:abbreviations|acronyms|symbols)(?: used)?|nomenclature|glossary"
        r"|correspond(?:ence|ing authors?)|(?:table of )?contents|list of (?:figures|tables)"
        r"|(?:additional )?key ?words?(?: and phrases)?|index terms|ccs concepts|general terms"
        r"|categories and subject descriptors|acm reference format|(?:end|foot)notes"
        r"|(?:figure|table) (?:legends?|captions?)|reporting summary|peer review.*"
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
_ENDINGS = (Part.REFERENCES, Part.APPENDIX)
_NARRATED = ("title", "heading", "paragraph", "equation")
_CLOSING_NOTE = re.compile(
    r"(?i)^(?:we|i|the authors?|\S+) (?:\w+ ){0,3}(?:thanks?|acknowledges?|grateful|indebted|declare)\b"
    r"|^(?:this|the) (?:work|research|study|project) (?:\w+ ){1,4}(?:supported|funded|financed)\b"
    r"|^\W*(?:manuscript )?(?:received|accepted|submitted)\b.{0,30}\d|^(?:many )?thanks (?:to|are)"
    r"|^the data\w* .{0,50}available (?:from|on|upon)"
)
_SHORT_NOTE = 400
_TAIL = 3000
"""Characters of prose. With no more than this left after the thanks, the paper has ended."""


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
            # A manuscript repeats its title above the introduction.
            block.narrated &= not (blocks[0].kind == "title" and block.text == blocks[0].text)
        elif block.kind == "paragraph" and part is Part.REFERENCES:
            block.kind = "reference"
        block.section = section
        block.narrated &= block.kind in _NARRATED and part in (Part.ABSTRACT, Part.BODY)
    _drop_closing_notes([block for block in blocks if block.narrated])


def _drop_closing_notes(narrated: Sequence[Block]) -> None:
    """Letters and preprints end with thanks, grants and dates that have no heading."""
    tail = narrated[max(len(narrated) - 8, 3) :]
    for index, block in enumerate(tail):
        rest = tail[index:]
        is_last = all(other.kind != "heading" or len(rest) < 3 for other in rest)
        if is_last and len(block.text) < 1200 and _CLOSING_NOTE.search(block.text[:120]):
            for other in rest:
                other.narrated &= len(other.text) > 600 and other is not block
            return


def _parts(blocks: Sequence[Block]) -> Iterator[Part]:
    """Back matter lasts to the end of the paper, unless its methods or its body come after."""
    names = [part_named(block.text) if block.kind == "heading" else None for block in blocks]
    lengths = [len(block.text) * (block.kind == "paragraph") for block in blocks]
    done = list(accumulate(lengths))
    ends = [read for read, name in zip(done, names, strict=True) if name is Part.REFERENCES]
    whole = next((end for end in ends if end > 0.3 * done[-1]), done[-1] if done else 0)
    part, level, opened, ended = Part.BODY, 0, 0, False
    for block, named, length, read in zip(blocks, names, lengths, done, strict=True):
        is_early = read < 0.3 * whole
        if block.kind == "heading":
            is_deeper = block.level > level
            if named is Part.APPENDIX and is_early:
                named = Part.NOTES
            is_over = ended or (part is Part.NOTES and not is_early and whole - read < _TAIL)
            following = _part_after(part, named, is_deeper and not is_early, is_over)
            if following is not part or named:
                part, level, opened = following, block.level, read
            ended = part is not Part.BODY and (ended or (part in _ENDINGS and not is_early))
        elif part is Part.NOTES and read - length < 0.3 * whole and length > _SHORT_NOTE:
            # Keywords can be followed by an introduction that has no heading.
            part = Part.BODY if read - length > opened else part
        yield part


def _part_after(part: Part, named: Part | None, is_deeper: bool, is_over: bool) -> Part:
    if named in (Part.NOTES, *_ENDINGS):
        return named or part
    if part is Part.APPENDIX or (is_deeper and not named and part is Part.NOTES):
        return part
    if is_over and (named is not Part.BODY or (is_deeper and part is not Part.NOTES)):
        return Part.NOTES
    return Part.BODY
