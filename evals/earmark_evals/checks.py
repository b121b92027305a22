"""The checks that code can make. Each returns what is wrong, or None."""

import re
import unicodedata
from collections.abc import Callable

from earmark.figures import figures_in
from earmark.languages import LANGUAGES
from earmark_answer.index import PaperIndex
from earmark_evals.runs.records import Check, Given
from earmark_evals.suites.tasks import Task

_DEVANAGARI = re.compile(r"[\u0900-\u097f]+")
_PAUSES = frozenset(" .,;:!?'\"‘’“”()-–—…")
_SUBSCRIPTED = re.compile(r"(?<![A-Za-z])([A-Za-z])_(?:\{([A-Za-z ]+)\}|([A-Za-z]+))")
_RAISED_OR_LOWERED = re.compile(r"[_^]\{[^}]*\}")
_WORD = re.compile(r"[A-Za-z']+")
_GREEK_NAMES = {"mu", "nu", "pi", "xi"}


def run_checks(task: Task, given: Given, *, evidence_only: bool = False) -> list[Check]:
    checks: dict[str, Callable[[Task, Given], str | None]] = {"Outcome": _outcome}
    if given.sentences and task.evidence:
        checks["Cited passage"] = _cited_passage
    if given.sentences and not evidence_only:
        checks |= {
            "Expected figures": _expected_figures,
            "Sentence count": _sentence_count,
            "Devanagari": _devanagari,
            "Unspeakable symbols": _symbols,
            "Run-together subscripts": _subscripts,
        }
    faults = {name: check(task, given) for name, check in checks.items()}
    return [Check(name=name, passed=not f, reason=f or "") for name, f in faults.items()]


def evidence_rank(task: Task, given: Given) -> int | None:
    return next((n for n, s in enumerate(given.sources, 1) if s.id in task.evidence), None)


def _outcome(task: Task, given: Given) -> str | None:
    if given.outcome in (("answered", "quoted") if task.golden.answerable else ("declined",)):
        return None
    if given.outcome in ("answered", "quoted"):
        return f"It {given.outcome}, though the paper does not answer this."
    if given.outcome == "declined":
        return "It declined, though the paper answers this."
    if given.outcome != "error" and given.replies and (last := given.replies[-1]).stopped_by:
        return f"The {last.stopped_by} check stopped it. {last.detail}"
    reason = f" ({given.reason})" if given.reason else ""
    return f"It ended as {given.outcome}{reason}. {given.message}".strip()


def _cited_passage(task: Task, given: Given) -> str | None:
    cited, position = [source.id for source in given.sources], task.paper.position
    if evidence_rank(task, given) is None:
        wanted = sorted(task.evidence, key=position.__getitem__)
        return f"It cites {', '.join(cited)}, and not {' or '.join(wanted)}."
    here = task.asked.passage_id
    if task.golden.kind == "recap" and here:
        ahead = [id_ for id_ in cited if position[id_] > position[here]]
        return f"It recaps {ahead[0]}, which the listener has not reached." if ahead else None
    return None


def _expected_figures(task: Task, given: Given) -> str | None:
    """In any form. Those of the question need not be repeated."""
    golden = task.golden
    expected = golden.expected_output or ""
    heard = figures_in(f"{golden.question}\n\n{given.text}", golden.lang)
    known = {value for f in heard if f.form != "article" for value in (f.value, *f.also)}
    missing = [
        expected[figure.start : figure.end]
        for figure in figures_in(expected, golden.lang)
        if figure.form == "digits" and figure.value not in known
    ]
    return f"It lacks {', '.join(missing)}." if missing else None


def _sentence_count(task: Task, given: Given) -> str | None:
    count, most = len(given.sentences), task.golden.max_sentences
    return f"It has {count} sentences, more than {most}." if count > most else None


def _devanagari(_: Task, given: Given) -> str | None:
    found = _DEVANAGARI.search(f"{given.text} {given.spoken}")
    return f"It has Devanagari: {found[0]}." if found else None


def _symbols(_: Task, given: Given) -> str | None:
    odd = dict.fromkeys(c for c in _DEVANAGARI.sub("", given.spoken) if not _is_speakable(c))
    return f"The voice would be given {' '.join(odd)}" if odd else None


def _is_speakable(character: str) -> bool:
    return character in _PAUSES or unicodedata.name(character, "").startswith(("LATIN", "DIGIT"))


def _subscripts(task: Task, given: Given) -> str | None:
    found = sorted(_run_together(task.paper).intersection(_WORD.findall(given.spoken)))
    return f"The voice would be given {', '.join(found)} as a word." if found else None


def _run_together(paper: PaperIndex) -> set[str]:
    """The paper's d_{k} as "dk", unless that is a word too, as a_{t} and k_{i} are."""
    text = " ".join(passage.text for passage in paper.body)
    joined = {"".join(parts).replace(" ", "") for parts in _SUBSCRIPTED.findall(text)}
    words = set(_WORD.findall(_RAISED_OR_LOWERED.sub(" ", text))) | _GREEK_NAMES
    words = words.union(*(language.function_words for language in LANGUAGES.values()))
    return {name for name in joined if name not in words and name.lower() not in words}
