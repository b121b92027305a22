"""Stops a sentence that its passages contradict, or that rests on nothing in them.

The entailment model often doubts a true paraphrase, so its doubt alone stops nothing: the sentence
must also bring a name or many words that the passages lack.
"""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from earmark_answer.checks.closeness import Claimed
from earmark_answer.checks.evidence import Evidence
from earmark_answer.checks.failure import Failure
from earmark_answer.checks.figures import has_rival, has_sum, sources_of
from earmark_answer.checks.names import unknown_names
from earmark_answer.checks.premise import Premise, premises
from earmark_answer.checks.statement import Statement
from earmark_answer.models import ENTAILMENT, opened
from earmark_answer.words import content_stems, spelled, stem


class _Reading(NamedTuple):
    entailed: float
    neutral: float
    contradicted: float


@dataclass(frozen=True)
class _Limits:
    contradicted: float
    contradicted_figure: float
    """Where a figure could be another thing's: such a move leaves the model less sure."""
    new_name: float
    """With a name that the evidence lacks, entailment must reach this."""
    new_words: tuple[tuple[float, float], ...]
    """With this share of new words, entailment must reach that."""


# Fitted on the first part of each set in benchmarks/answers/sentences.py.
_READ_WHOLE = _Limits(0.965, 0.6, new_name=0.2, new_words=((0.35, 0.002), (0.5, 0.004)))
# The support may lie in sentences that the model was not shown.
_READ_IN_PART = _Limits(0.994, 0.97, new_name=0.0005, new_words=((0.5, 0.002), (0.6, 0.01)))
# A long sentence, or one that opens a list, is seldom entailed even when it is true.
_LOOSE = _Limits(0.98, 0.95, new_name=0.001, new_words=((0.6, 0.001),))
# In a rough translation it still sees most moved figures and reversals.
_FOREIGN = _Limits(0.85, 0.7, new_name=0.9, new_words=())
_LONG_WORDS = 25

# The entailment needed with a name that is nowhere in the paper, that is only in passages that
# were not cited, and that is nearly all that is new in its sentence.
_NAME_NOT_IN_PAPER = 0.9
_NAME_NOT_CITED = 0.001
_SWAPPED_NAME = 0.1
_MOSTLY_KNOWN = 0.4

# The contradiction allowed where the model muddles several figures, and where it cannot follow a
# sum that code has already checked.
_AMONG_FIGURES = 0.985
_AFTER_ARITHMETIC = 0.997

_SETTLED = 0.5
_FEWEST_UNRELATED_WORDS = 4

_POWER = re.compile(r"[⁰¹²³⁴-⁹^]|\d[eE][-−+]?\d")
_DENIED = re.compile(r" ?\bnot ([a-z]+)\b")

_UNSUPPORTED = Failure("meaning", "The sentence says something that its passages do not.")


def wrong_meaning(claim: Statement, evidence: Evidence, cache_dir: Path) -> Failure | None:
    if not claim.asserted and not claim.figures:
        return None
    if not evidence.sentences:
        return _UNSUPPORTED
    if any(sentence.text.rstrip(".") == claim.text.rstrip(".") for sentence in evidence.sentences):
        return None
    names = unknown_names(claim, f"{evidence.known}\n{spelled(evidence.known)}")
    new_share = _new_share(claim, evidence)
    fluent = not claim.language.in_english
    if not fluent and new_share == 1 and len(claim.asserted) >= _FEWEST_UNRELATED_WORDS:
        return _UNSUPPORTED

    entailed, disputed, said = 0.0, False, _for_the_model(claim, evidence)
    for premise in premises(claim, evidence.sentences):
        reading = _read(premise.text, said, cache_dir)
        entailed = max(entailed, reading.entailed)
        disputed |= reading.contradicted < _SETTLED
        if not names and (entailed if fluent else 1 - reading.contradicted) >= _SETTLED:
            return None
    limits = _limits(claim, premise)

    for name in names:
        if entailed < _needed_for(name, claim, evidence, limits):
            return Failure("name", f'The name "{name}" is in no cited passage.')
    # Excerpts from several passages can seem to clash by chance, so both readings must agree.
    by_chance = disputed and len(evidence.passages) > 1 and not premise.is_whole
    if not by_chance and reading.contradicted > _most_contradiction(claim, evidence, limits):
        return Failure("meaning", "The cited passages contradict the sentence.")
    if any(new_share >= share and entailed < least for share, least in limits.new_words):
        # The words of a comparison are always new, and the model cannot follow its sum.
        return None if has_sum(claim, evidence) else _UNSUPPORTED
    return None


def _for_the_model(claim: Statement, evidence: Evidence) -> str:
    """In English, with any figure that the model could not match as its passage prints it.

    It knows no foreign number word, and takes 10¹⁰ for 1010 and so not for "10 billion".
    """
    text, in_english = claim.text, claim.language.in_english
    for figure in reversed(claim.figures):
        for source, sentence in sources_of(Claimed(figure, claim), evidence)[:1]:
            printed = sentence.text[source.start : source.end]
            if _POWER.search(printed) or (in_english and figure.form == "words"):
                text = f"{text[: figure.start]}{printed}{text[figure.end :]}"
    if not in_english:
        return text
    # Denying a word that it cannot read would look to the model like denying the passage.
    unread = claim.stems - set(content_stems(evidence.known))
    return _DENIED.sub(
        lambda denied: "" if stem(denied[1]) in unread else denied[0], in_english(text)
    )


def _limits(claim: Statement, premise: Premise) -> _Limits:
    if claim.language.in_english:
        return _FOREIGN
    if len(claim.text.split()) > _LONG_WORDS or claim.text.endswith(":"):
        return _LOOSE
    return _READ_WHOLE if premise.is_whole else _READ_IN_PART


def _most_contradiction(claim: Statement, evidence: Evidence, limits: _Limits) -> float:
    if has_sum(claim, evidence):
        return _AFTER_ARITHMETIC
    if sum(figure.is_amount for figure in claim.figures) > 1:
        return max(limits.contradicted, _AMONG_FIGURES)
    return limits.contradicted_figure if has_rival(claim, evidence) else limits.contradicted


def _needed_for(name: str, claim: Statement, evidence: Evidence, limits: _Limits) -> float:
    """The entailment that a sentence needs, to pass with a name that its passages lack."""
    if evidence.has_elsewhere(name) and not claim.language.cues.agreement.match(claim.text):
        return _NAME_NOT_CITED
    if evidence.paper and not evidence.has_elsewhere(name):
        return _NAME_NOT_IN_PAPER
    # The passage's own sentence, but for its name.
    is_swap = limits is _READ_IN_PART and _new_share(claim, evidence) < _MOSTLY_KNOWN
    return _SWAPPED_NAME if is_swap else limits.new_name


def _new_share(claim: Statement, evidence: Evidence) -> float:
    """Of its words and figures. Words that begin alike are taken for forms of one word."""
    near = " ".join([*evidence.passages, evidence.headings, evidence.title, evidence.question])
    known = {word[:5] for word in content_stems(near)}
    new = [word for word in claim.asserted if word[:5] not in known]
    return len(new) / (len(claim.asserted) + len(claim.figures))


def _read(premise: str, claim: str, cache_dir: Path) -> _Reading:
    odds = [math.exp(logit) for logit in opened(ENTAILMENT, cache_dir).logits(premise, claim)]
    return _Reading(*(each / sum(odds) for each in odds))
