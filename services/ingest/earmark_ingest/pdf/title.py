"""The paper's own title, among the mastheads, banners and cover sheets around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from earmark_ingest.parts import part_named
from earmark_ingest.pdf.authors import looks_like_authors
from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.furniture import letters
from earmark_ingest.pdf.page import centre, shared_width
from earmark_ingest.pdf.patches import Patch, fills_column, patch_of

_MASTHEAD = re.compile(
    r"(?i)^(?:the |international |\w+ )?journal (?:of|for)\b|\bjournal$|^(?:proceedings|annals) of"
    r"|^(?:ieee|acm) (?:trans|.*(?:conference|symposium))"
    r"|\bvol(?:ume|\.) ?\d|\bissn\b|\bdoi\b|https?:|www\.|@|©|^arxiv:"
    r"|^(?:\w+ )?(?:university|institute|department|faculty|school) of\b(?!.* (?-i:[a-z]{5}))"
    r"|^(?:(?:original|research|review|regular|full|short|brief|special|technical|working|case|open"
    r"|article|paper|report|communication|letter|access|length|preprint|accepted|author|manuscript"
    r"|investigation|contribution|editorial|perspective|commentary|note|public|nih|hhs)s?\W*)+\d*$"
)
_COVER = re.compile(
    r"(?i)repositor|archive|to cite this|(?:recommended|suggested) citation|citation for published"
    r"|downloaded from|online at|terms (?:of use|and conditions)|researchgate|stable url"
    r"|follow this and additional|take ?down policy|pdf file of an"
)
_SECTION = re.compile(r"(?:\d(?:\.\d+)*\.?|[IVX]+\.) [A-Z]")
_INSTITUTION = re.compile(r"(?i)\b(?:cent(?:er|re)|university|laborator\w+|institute|project)\b")
_BY = re.compile(r"(?i:by)$|By [A-Z]\S+ [A-Z]\.")
_DATE = re.compile(r"\b(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.? [\d, –-]*\d{4}")
_LEAST_SCORE = 0.75
_LABEL = re.compile(
    r"(?i)^(?:[a-z]+ )?(?:memo|report|paper|note) (?:no\.? ?)?\d+ ?[-–—:]+ ?"
    r"|^(?:(?:full|article|manuscript|paper) )?title ?: ?"
)
_MARKS = re.compile(r"(?: ?(?:\^\{(?:[^\w{}]|[a-c\d][,)])*\}|[*∗⋆†‡☆✩§]|(?<=[a-z?]{3})[¹²³]))+$")


def claim_title(
    pages: Sequence[list[Patch]], body: Body, stated: str, running: set[str]
) -> Patch | None:
    """`stated` is the metadata's title, and `running` holds the letters of the running heads."""
    candidates = [
        (_score(patch, patches, body, letters(stated), running), patch)
        for patches in _opening_pages(pages, body)
        for patch in _displays(patches, body)
        if not (_MASTHEAD.search(patch.text) or _is_heading(patch))
    ]
    if pages and _is_cover(pages[0], body):
        inside = [
            (score, patch)
            for score, patch in candidates
            if patch.page.number > 1
            and score > 1.1
            and len(patch.text) > 20
            and patch.size > body.size
        ]
        candidates = inside or candidates
    candidates = [(score, patch) for score, patch in candidates if score >= _LEAST_SCORE]
    if not candidates:
        return None
    _, title = max(candidates, key=lambda pair: pair[0] * 0.7 ** pair[1].page.number)
    patches = pages[title.page.number - 1]
    rests = ([line for line in patch.lines if line not in title.lines] for patch in patches)
    patches[:] = [patch_of(rest) for rest in rests if rest]
    title.role = "title"
    return title


def _is_heading(patch: Patch) -> bool:
    """A title can start as a heading does: "Conflicts of interest in drug trials"."""
    says_more = patch.page.number == 1 and len(patch.text.split()) > 5
    return bool(_SECTION.match(patch.text) or (part_named(patch.text) and not says_more))


def _opening_pages(pages: Sequence[list[Patch]], body: Body) -> Iterator[list[Patch]]:
    """Once a page has been given to the text, large type on the next is a heading."""
    for patches in pages[:3]:
        yield patches
        text = sum(len(patch.text) for patch in patches if fills_column(patch, body))
        if text > 1200 and not _is_cover(patches, body):
            return


def bare_title(text: str) -> str:
    """Without its footnote marks, a manuscript's "Title:", or a report's number."""
    return re.sub(r"(?<=[a-z]{3})\.$", "", _LABEL.sub("", _MARKS.sub("", text))) or text


def _displays(patches: Sequence[Patch], body: Body) -> list[Patch]:
    """Short patches high on the page, with those of one style under each other made one."""
    found: list[Patch] = []
    for patch in sorted(patches, key=lambda patch: patch.top):
        if patch.size < 0.95 * body.size or patch.top > 0.65 * patch.page.height:
            continue
        index = next((i for i, upper in enumerate(found) if _goes_on(upper, patch, body)), None)
        if index is None:
            found.append(patch)
        else:
            found[index] = patch_of(found[index].lines + patch.lines)
    short = [_trimmed(p, body) for p in found if len(p.text) < 400 and not _is_sentence(p, body)]
    return [patch for patch in short if len(letters(patch.text)) > max(3, len(patch.text) / 2)]


def _trimmed(patch: Patch, body: Body) -> Patch:
    """A typescript has one size for the institution above a title and the byline below it."""
    is_plain = patch.size < 1.1 * body.size and not patch.font.bold
    first, *others = patch.lines
    lines = [first, *takewhile(lambda line: not _BY.match(line.text), others)]
    if lines[1:] and (
        _MASTHEAD.search(first.text) or (is_plain and _INSTITUTION.search(first.text))
    ):
        lines = lines[1:]
    return patch_of(lines)


def _goes_on(upper: Patch, patch: Patch, body: Body) -> bool:
    if shared_width(upper, patch) <= 0 or _MASTHEAD.search(upper.text):
        return False
    gap = (patch.top - upper.bottom) / upper.size
    is_display = patch.size > 1.1 * body.size or patch.font.bold
    is_aligned = min(abs(centre(upper) - centre(patch)), abs(upper.left - patch.left)) < patch.size
    if not (is_display and is_aligned and gap < max(1.1, body.pitch / body.size - 0.8)):
        return False
    if upper.text.endswith(":"):
        return True
    is_alike = abs(upper.size - patch.size) < 0.3 and upper.font.bold == patch.font.bold
    return is_alike and not (looks_like_authors(patch.text) and "," in patch.text)


def _score(
    patch: Patch, patches: Sequence[Patch], body: Body, stated: str, running: set[str]
) -> float:
    """Mostly its size against the text's. The rest settles near ties."""
    text, words = letters(patch.text), len(patch.text.split())
    under = sorted(
        (p for p in patches if -3 < p.top - patch.bottom < 120 and shared_width(p, patch) > 0),
        key=lambda other: other.top,
    )
    # A running head has a short title alone, but a journal's name with its issue or the authors.
    heads = [head for head in running if words <= 4 and text in head]
    is_journal = any(head != text for head in heads)
    has_byline = any(looks_like_authors(other.text) for other in under[: 1 if is_journal else 2])
    score = min(patch.size / body.size, 2.6) * (1.08 if patch.font.bold else 1)
    score *= 1.25 if has_byline else 1
    score *= 1.3 if under and _BY.match(under[0].lines[0].text) else 1
    score *= 1 - 0.15 * patch.top / patch.page.height
    if heads:
        score *= 0.45 if is_journal and not has_byline else 0.6
    elif len(text) > 10 and (text == stated or (len(text) > 25 and text in stated)):
        score *= 1.8
    is_address = patch.wordiness < 0.6 and re.search(r"\d{4}.*,|,.*\d{4}", patch.text)
    if (is_address or _DATE.search(patch.text)) and words < 9:
        score *= 0.6
    if words <= 2:
        score *= 0.65 if words == 1 else 0.8
    if patch.text.endswith(".") or patch.text[0].islower():
        score *= 0.8
    if looks_like_authors(patch.text) and (patch.text.count(",") > 1 or "." in patch.text):
        score *= 0.7
    return score


def _is_cover(patches: Sequence[Patch], body: Body) -> bool:
    """A repository's sheet speaks of the copy, and has little prose or none in the paper's type."""
    signs = {sign.lower() for patch in patches for sign in _COVER.findall(patch.text)}
    prose = [patch for patch in patches if patch.is_prose and not _COVER.search(patch.text)]
    is_foreign = len(signs) > 1 and all(patch.font != body.font for patch in prose)
    return bool(signs) and (is_foreign or sum(len(patch.text) for patch in prose) < 700)


def _is_sentence(patch: Patch, body: Body) -> bool:
    is_plain = body.has_size(patch.size) and patch.font == body.font
    return is_plain and (patch.text[0].islower() or (patch.text[-1] in ".-," and patch.is_prose))
