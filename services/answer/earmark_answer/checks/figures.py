"""Every figure in a sentence must be in a cited passage, or follow from those that are."""

import re
from dataclasses import replace
from itertools import pairwise

from earmark.figures import Figure, figures_in
from earmark_answer.checks.arithmetic import is_count, worked_out
from earmark_answer.checks.closeness import Claimed
from earmark_answer.checks.evidence import Evidence, Mention
from earmark_answer.checks.failure import Failure
from earmark_answer.checks.respectively import is_given_to_another
from earmark_answer.checks.statement import Statement
from earmark_answer.words import as_said, spelled

_ALIKE = 5
_YEARS = range(1900, 2100)


def wrong_figure(claim: Statement, evidence: Evidence) -> Failure | None:
    for label, start, end in claim.labels:
        if label not in evidence.labels and not claim.disowns(start, end):
            return Failure("figure", f"The paper has no part numbered {label.number}.")
    for figure in claim.figures:
        claimed = Claimed(figure, claim)
        if not _is_backed(claimed, evidence):
            return Failure("figure", f'The figure "{claimed.text}" is in no cited passage.')
        if _is_from_another_row(claimed, evidence):
            return Failure("figure", f'The figure "{claimed.text}" is in another row of the table.')
        if is_given_to_another(claimed, sources_of(claimed, evidence)):
            return Failure("figure", f'The figure "{claimed.text}" belongs to another item.')
    if claim.language.cues.agreement.match(claim.text):
        return _agrees_to_wrong_figure(claim, evidence)
    return None


def has_rival(claim: Statement, evidence: Evidence) -> bool:
    """Whether the evidence has a like figure, which one of the sentence's may have replaced."""
    claimed = [Claimed(figure, claim) for figure in claim.figures if figure.is_amount]
    claimed = [each for each in claimed if sources_of(each, evidence)]
    others = [
        printed
        for printed, _ in evidence.mentions
        if printed.is_amount and not any(_states(printed, each) for each in claimed)
    ]
    return any(
        other.percent == each.figure.percent
        and each.size <= _ALIKE * abs(other.value)
        and abs(other.value) <= _ALIKE * each.size
        for each in claimed
        for other in others
    )


def has_sum(claim: Statement, evidence: Evidence) -> bool:
    """Whether one of its figures is worked out, and not printed."""
    claimed = (Claimed(figure, claim) for figure in claim.figures)
    return any(not sources_of(each, evidence) and worked_out(each, evidence) for each in claimed)


def sources_of(claimed: Claimed, evidence: Evidence) -> list[Mention]:
    """Where the evidence states this figure."""
    return [mention for mention in evidence.mentions if _states(mention.figure, claimed)]


def _is_from_another_row(claimed: Claimed, evidence: Evidence) -> bool:
    """Whether another row has all the sentence's names that the figure's row has, and more."""
    claim = claimed.claim
    sources = [mention.sentence for mention in sources_of(claimed, evidence)]
    if len(claim.figures) > 1 or not sources or not all(source.is_row for source in sources):
        return False
    named = {word.stem for word in claim.words[1:] if word.text[0].isupper()} | {
        word.stem for word in claim.words[:1] if word.is_content
    }
    return any(
        all(source.stems & named < row.stems & named for source in sources)
        for row in evidence.sentences
        if row.is_row and row.figures
    )


def _is_backed(claimed: Claimed, evidence: Evidence) -> bool:
    if sources_of(claimed, evidence) or _is_in_a_name(claimed, evidence):
        return True
    if _is_only_repeated(claimed, evidence) or _leaves_out_its_scale(claimed, evidence):
        return True
    if _brackets_a_figure(claimed, evidence):
        return True
    match claimed.figure.form:
        case "article":
            return not (_counts_one(claimed) and _is_counted_otherwise(claimed, evidence))
        case "ordinal":
            return not _is_ranked_otherwise(claimed, evidence)
        case "fraction" if claimed.size < 10 and not _is_a_share(claimed, evidence):
            return True
    if _replaces_another(claimed, evidence):
        return False
    if worked_out(claimed, evidence):
        return True
    return is_count(claimed, evidence) and not _is_counted_otherwise(claimed, evidence)


def _states(printed: Figure, claimed: Claimed) -> bool:
    claim, value = claimed.claim, claimed.figure.value
    # A fall of 3 may be printed as −3, and a change of −3 as a fall of 3.
    if value > 0 > printed.value and not claim.language.cues.fall.search(claim.text):
        return False
    if value < 0 < printed.value:
        return False
    percent = printed.percent
    return any(claimed.stands_for(reading, percent) for reading in (printed.value, *printed.also))


def _is_in_a_name(claimed: Claimed, evidence: Evidence) -> bool:
    """The 19 of COVID-19 or Rule 19 belongs to a name, which the name check reads."""
    claim, figure = claimed.claim, claimed.figure
    if not (before := claim.word_before(figure)):
        return False
    if not (joined := claim.text[before.end] != " ") and not before.is_content:
        return False
    known = [*evidence.passages, *map(spelled, evidence.passages), evidence.headings]
    numbered = any((w := s.word_before(f)) and w.stem == before.stem for f, s in evidence.mentions)
    if (joined or before.text.istitle()) and claimed.text.isdecimal() and not numbered:
        known += [evidence.title, evidence.abstract, evidence.question]
    name = rf"\b{re.escape(before.text)}[ -]?{re.escape(claimed.text)}(?![.,]?\d)"
    return bool(re.search(name, "\n".join(known), re.IGNORECASE))


def _leaves_out_its_scale(claimed: Claimed, evidence: Evidence) -> bool:
    """The "five" of "six billion tokens against five"."""
    figure, claim = claimed.figure, claimed.claim
    scales = [10**n for n in (3, 6, 9) for f in claim.figures if 1 <= f.value / 10**n < 1000]
    return not claim.counted_by(figure) and any(
        sources_of(Claimed(replace(figure, value=figure.value * scale), claim), evidence)
        for scale in scales
    )


def _brackets_a_figure(claimed: Claimed, evidence: Evidence) -> bool:
    """ "Between 2 and 3" is an honest rounding of 2.6."""
    claim = claimed.claim
    return any(
        claimed.figure in (low, high)
        and claim.text[: low.start].endswith("between ")
        and high.value - low.value == Claimed(low, claim).step
        and any(low.value < figure.value < high.value for figure, _ in evidence.mentions)
        for low, high in pairwise(claim.figures)
    )


def _is_only_repeated(claimed: Claimed, evidence: Evidence) -> bool:
    figure, claim = claimed.figure, claimed.claim
    asked = {figure.value for figure in figures_in(evidence.question, claim.lang)}
    return figure.value in asked and claim.disowns(figure.start, figure.end)


def _agrees_to_wrong_figure(claim: Statement, evidence: Evidence) -> Failure | None:
    """A "Yes" confirms the question's figures, though not a bound that it only asks to be beaten.

    Where more follows, the figure may have only named the subject, as in "does the 6-layer model
    use dropout?". It is then wrong only if the passages count the same thing otherwise.
    """
    question, passages = Statement(evidence.question, claim.lang), Evidence(evidence.passages)
    for figure in question.figures:
        claimed = Claimed(figure, question)
        if _is_backed(claimed, passages) or any(
            claimed.is_bound_on(printed) for printed, _ in passages.mentions
        ):
            continue
        if not claim.asserted or _is_counted_otherwise(claimed, passages):
            return Failure("figure", f'You agreed to "{claimed.text}", which no cited passage has.')
    return None


def _replaces_another(claimed: Claimed, evidence: Evidence) -> bool:
    """Whether a passage has the same words around a different figure. No sum explains that."""

    def around(sentence: Statement, figure: Figure) -> list[str]:
        before, after = sentence.text[: figure.start], sentence.text[figure.end :]
        return [*as_said(before).split()[-2:], "#", *as_said(after).split()[:1]]

    claim = claimed.claim
    if claim.language.cues.total.search(claim.text):
        return False
    here = around(claim, claimed.figure)
    return any(
        around(sentence, figure)[: len(here)] == here for figure, sentence in evidence.mentions
    )


def _counts_one(claimed: Claimed) -> bool:
    before = claimed.claim.word_before(claimed.figure)
    return bool(before and claimed.claim.language.cues.only.fullmatch(before.text))


def _is_counted_otherwise(claimed: Claimed, evidence: Evidence) -> bool:
    counted = set(claimed.claim.counted_by(claimed.figure))
    return any(
        counted & set(sentence.counted_by(figure, reach=4))
        for figure, sentence in evidence.mentions
        if figure.is_amount and figure.value not in _YEARS
    )


def _is_ranked_otherwise(claimed: Claimed, evidence: Evidence) -> bool:
    """ "The fourth round", where the passage has only "the third round" or "Round 3"."""
    ranked = claimed.claim.counted_by(claimed.figure, reach=1)
    if claimed.size <= 2 or not ranked:
        return False
    return any(
        (figure.form == "ordinal" and sentence.counted_by(figure, reach=1) == ranked)
        or ((before := sentence.word_before(figure)) and [before.stem] == ranked)
        for figure, sentence in evidence.mentions
    )


def _is_a_share(claimed: Claimed, evidence: Evidence) -> bool:
    """Whether "half" or "twice" measures something that the passages measure too."""
    following = claimed.claim.text[claimed.figure.end :]
    measures = following.startswith((" of ", " the ", " as ")) or claimed.is_rounded
    return measures and any(figure.form != "ordinal" for figure, _ in evidence.mentions)
