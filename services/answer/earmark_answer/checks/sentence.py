"""The check that every sentence passes before it is shown or said. Cheap tests come first."""

from pathlib import Path

from earmark.languages import Lang
from earmark.spoken.latex import from_latex
from earmark_answer.checks.evidence import Evidence
from earmark_answer.checks.failure import Failure
from earmark_answer.checks.figures import wrong_figure
from earmark_answer.checks.meaning import wrong_meaning
from earmark_answer.checks.statement import Statement


def check_sentence(text: str, evidence: Evidence, lang: Lang, cache_dir: Path) -> Failure | None:
    claim = Statement(from_latex(text), lang)
    return (
        _wrong_script(claim)
        or wrong_figure(claim, evidence)
        or wrong_meaning(claim, evidence, cache_dir)
    )


def _wrong_script(claim: Statement) -> Failure | None:
    foreign = claim.language.foreign_script
    if foreign and foreign.search(claim.text):
        return Failure("script", f"Write {claim.language.name} in Latin letters only.")
    return None
