import pytest

from earmark.events import Answer
from earmark.languages import LANGUAGES
from earmark.settings import Settings
from earmark_answer.asked import Asked, Turn
from earmark_answer.index import PaperIndex
from earmark_answer.pipeline import answer
from earmark_ingest.pipeline import read_paper
from tests.answer.papers import index_of


def ask(question, at=None, paper=None, **fields):
    paper = paper or index_of()
    passage_id, sentence_id = paper.place_of(at) if at else (None, None)
    asked = Asked(question, passage_id=passage_id, sentence_id=sentence_id, **fields)
    result = Answer.drain(answer(asked, paper, None, Settings()))
    assert len(result.sources) <= 2 and len(result.sentences) <= 4
    assert all(s.text in paper.by_id[s.cites[0]].text for s in result.sentences)
    return result


def said(result):
    return " ".join(sentence.text for sentence in result.sentences)


@pytest.mark.parametrize(
    ("question", "lang", "phrase"),
    [
        ("How many layers are in the encoder?", "en", "6 identical layers"),
        ("How long did training take?", "en", "12 hours"),
        ("Is Lantern cheaper than light traps?", "en", "does not harm"),
        ("Encoder mein kitne layers hain?", "hinglish", "6 identical layers"),
    ],
)
def test_the_nearest_sentence_comes_first_and_is_called_a_quotation(question, lang, phrase):
    result = ask(question, at="sound alone", lang=lang)
    assert phrase in result.sentences[0].text
    assert (result.outcome, result.message) == ("quoted", LANGUAGES[lang].lines.quoted)


@pytest.mark.parametrize("question", ["What is the capital of France?", "Who won the 2019 derby?"])
def test_when_nothing_is_near_it_declines(question):
    assert ask(question, at="identical layers").outcome == "declined"


def test_that_means_the_current_passage_and_its_acronym_is_spelled_out():
    result = ask("What does that mean?", at="Wind adds")
    assert result.sentences[0].text == "Wind adds low rumble to each WFP."
    assert "wingbeat frequency profile (WFP)" in result.sentences[-1].text


SITES = """\
# Moths by Site

## Results

Counts rose at most sites. Oakwood had the best score, 41.8, in the summer survey of moths.

| Site | Score |
|---|---|
| Oakwood | 41.8 |
| Fenmoor | 28.4 |
"""


def test_a_fact_that_only_a_table_has_is_quoted_from_its_row():
    result = ask("What score did Fenmoor have in the summer survey?", paper=index_of(SITES))
    assert result.sentences[0].text == "Site: Fenmoor; Score: 28.4"


def test_a_row_does_not_repeat_a_sentence():
    assert said(ask("What was Oakwood's score?", paper=index_of(SITES))).count("41.8") == 1


def test_why_finds_the_reason_in_the_current_passage():
    assert "because the rumble hides" in said(ask("Why do they do that?", at="left untouched"))


def test_a_bare_follow_up_goes_on_from_the_last_question():
    history = [Turn("How many layers are in the encoder?", [])]
    assert "layers" in said(ask("Tell me more", history=history))


@pytest.mark.parametrize(
    ("question", "at", "sections"),
    [
        ("Recap so far", "surveys are slow", ["Abstract", "1 Introduction"]),
        ("Ab tak kya hua?", "surveys are slow", ["Abstract", "1 Introduction"]),
        ("Summarise this section", "in forests", ["3 Results"]),
        ("Summarize the introduction", "in forests", ["1 Introduction"]),
        ("What is this paper about?", "in forests", ["Abstract", "4 Conclusion"]),
    ],
)
def test_a_summary_quotes_the_part_that_was_asked_for(question, at, sections):
    result = ask(question, at=at, lang="hinglish" if "kya" in question else "en")
    assert [source.section for source in result.sources] == sections


def test_the_encoder_of_the_attention_paper(shared):
    data = (shared / "papers" / "labelled" / "attention.pdf").read_bytes()
    paper = PaperIndex(read_paper(data, "attention.pdf", Settings()))
    first = ask("How many layers are in the encoder?", paper=paper).sentences[0]
    assert "encoder is composed of a stack of N = 6" in first.text
