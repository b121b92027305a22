import pytest
from pydantic import SecretStr

from earmark.errors import EarmarkError
from earmark.events import AnswerSentence, Source
from earmark.settings import Settings
from earmark_answer.index import PaperIndex
from earmark_evals.checks import run_checks
from earmark_evals.runs.records import Given
from earmark_evals.settings import EvalSettings, for_the_schedule, judge_vendor
from earmark_evals.suites.goldens import Golden
from earmark_evals.suites.tasks import set_in
from earmark_ingest.pipeline import read_paper

TEXT = "# Title\n\nIt ran for 100,000 steps with d_{model}, k_{i} and a_{t}.\n\nIt ends at last."
PAPER = PaperIndex(read_paper(TEXT.encode(), "paper.md", Settings()))


def faults(text, spoken="Fine.", *, cites=("p2",), count=1, **fields):
    fields = {"question": "How long?", "expected_output": "Long.", **fields}
    given = Given(
        outcome="answered",
        message="",
        sentences=[AnswerSentence(text=text, spoken=spoken, cites=list(cites))] * count,
        sources=[Source(id=id_, section="", page=1, text="") for id_ in cites],
    )
    task = set_in(PAPER, Golden(passage_contains="it RAN for", **fields))
    return {check.name: check.reason for check in run_checks(task, given) if not check.passed}


@pytest.mark.parametrize("text", ["For 100000 steps.", "For 100K.", "A hundred thousand steps."])
def test_a_figure_counts_in_any_form(text):
    assert faults(text, expected_output="For 100,000 steps.") == {}


def test_a_figure_is_not_found_inside_another():
    assert faults("It took 120.", expected_output="12.") == {"Expected figures": "It lacks 12."}


def test_the_questions_own_figures_need_not_be_repeated():
    assert faults("It is 5.", question="And at 30?", expected_output="At 30 it is 5.") == {}


@pytest.mark.parametrize(
    ("spoken", "fault"),
    [
        ("Model ki width d model hai, at most.", None),
        ("Gödel's proof — “naïve”, but right.", None),
        ("The dmodel is large.", "Run-together subscripts"),
        ("It is √ d.", "Unspeakable symbols"),
        ("It is β, or x².", "Unspeakable symbols"),
        ("It is so [p2].", "Unspeakable symbols"),
        ("Isme छह layers hain.", "Devanagari"),
    ],
)
def test_what_the_voice_is_given(spoken, fault):
    assert list(faults("The text may hold √β.", spoken)) == ([fault] if fault else [])


def test_four_sentences_unless_the_golden_allows_more():
    assert list(faults("So.", count=5)) == ["Sentence count"]
    assert faults("So.", count=5, max_sentences=5) == {}


def test_a_recap_may_not_run_ahead():
    assert faults("So.", cites=["p2", "p3"]) == {}
    assert list(faults("So.", cites=["p2", "p3"], kind="recap")) == ["Cited passage"]


BOTH = Settings(sarvam_api_key="s", anthropic_api_key="a")


@pytest.mark.parametrize(
    ("changes", "judge"),
    [
        ({}, "claude"),
        ({"text_provider": "claude"}, "sarvam"),
        ({"anthropic_api_key": None}, "sarvam"),
        ({"text_provider": "openai", "openai_model": "anthropic/claude-haiku-5-5"}, "sarvam"),
        ({"text_provider": "local"}, None),
    ],
)
def test_the_judge_is_of_another_family_where_it_can_be(changes, judge):
    vendor = judge_vendor(BOTH.model_copy(update=changes), EvalSettings())
    assert (vendor and vendor.name) == judge


def test_the_operators_key_does_not_go_to_the_judges_own_address():
    evals = EvalSettings(judge_provider="claude", judge_base_url="http://127.0.0.1:9")
    with pytest.raises(EarmarkError, match="needs EARMARK_JUDGE_API_KEY"):
        judge_vendor(BOTH, evals)


def test_the_schedule_has_only_its_own_key():
    settings = for_the_schedule(BOTH, EvalSettings(eval_provider="claude", eval_api_key="own"))
    assert (settings.anthropic_api_key, settings.sarvam_api_key) == (SecretStr("own"), None)
    with pytest.raises(EarmarkError, match="needs EARMARK_JUDGE_API_KEY"):
        judge_vendor(for_the_schedule(BOTH, EvalSettings()), EvalSettings(judge_provider="claude"))
