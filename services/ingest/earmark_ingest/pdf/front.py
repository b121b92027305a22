"""What stands between the title and the first words worth hearing, and around them."""

import re
from collections.abc import Sequence

from earmark_ingest.parts import Part, part_named
from earmark_ingest.pdf.authors import AFFILIATION, claim_byline, looks_like_authors
from earmark_ingest.pdf.body import Body
from earmark_ingest.pdf.page import shared_height, shared_width
from earmark_ingest.pdf.patches import Patch, is_running_text
from earmark_ingest.pdf.wording import ends_sentence

_LABELLED = re.compile(
    r"(?i)\W*(?:(?:additional )?key ?words?|ccs concepts"
    r"|index terms|palabras clave|jel\b|pacs\b|msc\b|doi\b|https?:|www\."
    r"|(?:\d{4} )?(?:ams|mathematics) subject|running (?:head|title)|short title|word count"
    r"|(?:manuscript |article |paper )?(?:received|accepted|submitted|revised)\b.{0,30}\d"
    r"|(?:first )?published(?: online|:| by| in)|available online|article (?:history|info)"
    r"|correspond(?:ence|ing author)|(?:address|for) correspondence|to whom|e-?mail|present address"
    r"|(?:citation|funding|(?:academic |handling )?editor|abbreviations|reviewed by|licen[sc]e) ?:"
    r"|edited by|communicated by|(?:how )?to cite|cite (?:this|as)|please cite|copyright|©"
    r"|permission to make|this (?:work|research|study) (?:was|is) (?:\w+ )?(?:supported|funded)"
    r"|(?:these|both|all) authors|author affiliations|trial registration|acm reference)"
)
_RIGHTS = re.compile(
    r"(?i)creative ?commons|all rights reserved|open[ -]access article|©|\w@\w+\.\w"
    r"|is (?:licensed|distributed) under|(?:copyright|licensee) [\dA-Z]"
)
_ABSTRACT_RUN_IN = re.compile(r"(?:A(?i:bstract)|S(?i:ummary)|R(?i:esumen))(?: ?[.:—–-]| [A-Z])")
_SEARCHED_PAGES = 3


def claim_front_matter(patches: list[Patch], title: Patch | None, body: Body) -> list[str]:
    """Gives the authors."""
    first_page = title.page.number if title else 1
    after = [
        patch
        for patch in patches
        if first_page <= patch.page.number <= first_page + _SEARCHED_PAGES + 2
        and not (title and patch.page is title.page and patch.bottom < title.top)
        and patch.role is None
    ]
    opening = _abstract(after, body, first_page) or (_first_prose(after, body) if title else None)
    front = patches[: patches.index(opening)] if opening else []
    authors = claim_byline([patch for patch in front if patch in after], title) if title else []
    for patch in front:
        patch.role = patch.role or "footnote"
    last_page = opening.page.number if opening else first_page
    for patch in after:
        is_opening = patch.role is None and patch.page.number <= last_page
        if is_opening and (_is_notice(patch, body) or _is_in_sidebar(patch, after, body)):
            patch.role = "footnote"
    return authors


def _abstract(patches: Sequence[Patch], body: Body, first_page: int) -> Patch | None:
    """Where it is called so, and comes before the text."""
    earlier = 0
    for patch in patches:
        if patch.page.number >= first_page + _SEARCHED_PAGES or earlier > 900:
            break
        if part_named(patch.text) is Part.ABSTRACT or _ABSTRACT_RUN_IN.match(patch.text):
            return patch
        earlier += len(patch.text) * (
            is_running_text(patch, body) and _is_opening_prose(patch, body)
        )
    return None


def _first_prose(patches: Sequence[Patch], body: Body) -> Patch | None:
    """Or the heading over it."""
    prose = next((patch for patch in patches if _is_opening_prose(patch, body)), None)
    if not prose:
        return next((p for p in patches if p.is_prose and not _is_notice(p, body)), None)
    index = patches.index(prose)
    for earlier, patch in enumerate(patches[:index]):
        if patch.page is prose.page and (
            part_named(patch.text) is Part.BODY or _is_first_of(patch, prose, body)
        ):
            index = earlier
            break
    while index and _leads_into(patches[index - 1], patches[index], body):
        index -= 1
    return patches[index]


def _is_first_of(patch: Patch, prose: Patch, body: Body) -> bool:
    """An abstract can start with a short paragraph."""
    is_alike = (patch.size, patch.font) == (prose.size, prose.font)
    is_near = abs(patch.left - prose.left) < 2 and 0 < prose.top - patch.bottom < 6 * body.pitch
    is_sentence = patch.wordiness > 0.55 and patch.text.count(" ") > 10 and patch.text[-1] == "."
    return is_alike and is_near and is_sentence and not _is_notice(patch, body)


def _leads_into(patch: Patch, following: Patch, body: Body) -> bool:
    is_close = patch.page is following.page and -2 < following.top - patch.bottom < 2 * body.pitch
    is_aligned = abs(patch.left - following.left) < 4 * body.size
    is_wording = not looks_like_authors(patch.text) and not _is_notice(patch, body)
    is_heading = len(patch.text) < 60 and not re.search(r"\d{4}|,", patch.text)
    is_text = patch.is_prose and patch.size == following.size and ends_sentence(patch.text)
    return is_close and is_aligned and is_wording and (is_heading or is_text)


def _is_opening_prose(patch: Patch, body: Body) -> bool:
    words = patch.text.split()
    # Figures and acronyms, of which an abstract can be full, say nothing either way.
    names = sum(word[:2].istitle() and word[:2].isalpha() for word in words)
    small = sum(word[0].islower() for word in words)
    is_sentences = small > 0.62 * len(words) or (small > 0.4 * len(words) and small > 3 * names)
    smallest = (0.75 if len(words) < 80 else 0.7) * body.size
    is_long = len(words) >= 25 and patch.is_prose and patch.size > smallest
    is_plain = len(words) >= 6 and _is_plain(patch, body) and patch.text.endswith(".")
    return (is_long or is_plain) and is_sentences and not _is_notice(patch, body)


def _is_plain(patch: Patch, body: Body) -> bool:
    return body.has_size(patch.size) and patch.font == body.font


def _is_notice(patch: Patch, body: Body) -> bool:
    """Dates, rights, addresses and the like."""
    text = patch.text
    if part_named(text):
        return False
    if label := _LABELLED.match(text):
        # A paper can be about e-mail, copyright or correspondence analysis.
        is_subject = len(text) > 250 and re.match(r" [a-z]+ [a-z]", text[label.end() :])
        return not (_is_plain(patch, body) and (is_subject or text[0].islower()))
    if len(text) < 150 and "doi" in text.lower() and patch.wordiness < 0.55:
        return True
    if _RIGHTS.search(text[:250]) and (len(text) < 250 or not is_running_text(patch, body)):
        return True
    words = text.split()
    small, capital = (sum(is_so(word[0]) for word in words) for is_so in (str.islower, str.isupper))
    is_names = small < 0.45 * len(words) and small < capital
    return is_names and "," in text and AFFILIATION.search(text) is not None


def _is_in_sidebar(patch: Patch, patches: Sequence[Patch], body: Body) -> bool:
    """Narrow, and beside the page's text with none above or below it."""
    if patch.width > 0.65 * body.width or part_named(patch.text):
        return False
    wide = [
        p for p in patches if p.page is patch.page and p.is_prose and p.width > 0.7 * body.width
    ]
    is_beside = any(shared_height(p, patch) > -100 for p in wide)
    return is_beside and not any(shared_width(p, patch) > 0 for p in wide)
