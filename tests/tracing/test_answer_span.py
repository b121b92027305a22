import pytest

from earmark.events import AnswerSentence, Done
from earmark.paper import Passage
from earmark.providers.base import Prompt, Usage
from earmark.settings import Settings
from earmark_answer.asked import Asked, Turn
from earmark_answer.checks.failure import Failure
from earmark_answer.record import Attempt, Record
from earmark_answer.tracing import describe

ASKED = Asked('What is "N"?', id="q1", history=[Turn("Earlier?", [])])
PASSAGE = Passage(
    id="p2", kind="paragraph", section="", page=1, text="N = 6.", narrated=True, sentences=[]
)
WITH_CONTENT = Settings(trace_content=True, trace_metric_collection="Earmark answers")


@pytest.fixture
def record():
    prompt = Prompt("", [], max_tokens=700)
    return Record(
        provider="claude",
        model="claude-sonnet-5-6",
        prompt_hash="abc",
        grounding=[PASSAGE],
        attempts=[
            Attempt(prompt, "N is 7 [p2].", Failure("figure", "7 is not there."), Usage(100, 5)),
            Attempt(prompt, "N is 6 [p2].", None, Usage(120, 6, 90)),
        ],
        sentences=[AnswerSentence(text="N is 6.", spoken="N is six.", cites=["p2"])],
        done=Done(outcome="answered", message="Back to the paper."),
        first_token_seconds=0.25,
        first_sentence_seconds=0.5,
    )


def test_by_default_it_holds_no_content_even_with_a_collection_named(record):
    assert describe(ASKED, record, Settings(trace_metric_collection="Answers"), "paper1") == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "anthropic",
        "gen_ai.conversation.id": "paper1",
        "gen_ai.request.model": "claude-sonnet-5-6",
        "gen_ai.request.max_tokens": 700,
        "gen_ai.response.time_to_first_chunk": 0.25,
        "gen_ai.usage.input_tokens": 220,
        "gen_ai.usage.output_tokens": 11,
        "gen_ai.usage.cache_read.input_tokens": 90,
        "confident.span.type": "llm",
        "confident.span.metadata": '{"prompt_hash": "abc", "outcome": "answered"}',
        "confident.trace.name": "ask",
        "confident.trace.thread_id": "paper1",
        "confident.trace.tags": ["claude", "en", "answered"],
        "earmark.question_id": "q1",
        "earmark.lang": "en",
        "earmark.history_turns": 1,
        "earmark.outcome": "answered",
        "earmark.stopped_by": ["figure"],
        "earmark.sentences": 1,
        "earmark.first_sentence_seconds": 0.5,
    }


def test_content_is_json_in_strings_and_the_collection_is_plain(record):
    without = describe(ASKED, record, Settings())
    added = {k: v for k, v in describe(ASKED, record, WITH_CONTENT).items() if k not in without}
    assert added == {
        "confident.span.input": r'"What is \"N\"?"',
        "confident.span.output": '"N is 6."',
        "confident.span.retrieval_context": '["N = 6."]',
        "confident.span.metric_collection": "Earmark answers",
        "confident.trace.input": r'"What is \"N\"?"',
        "confident.trace.output": '"N is 6."',
    }


def test_a_command_is_not_a_model_call_and_is_not_scored():
    described = describe(ASKED, Record(done=Done(outcome="command", message="")), WITH_CONTENT)
    assert described["confident.span.type"] == "custom"
    assert not {"confident.span.metric_collection", "gen_ai.usage.input_tokens"} & described.keys()
