import pytest

from earmark.languages import LANGUAGES
from earmark_answer.asked import Asked
from earmark_answer.commands import obey
from tests.answer.papers import id_of, index_of

SAID = {
    "pause": "Pause.|stop|Hold on!|wait a second|wait, wait|Could you pause, please?|ruko|Rok do",
    "continue": "continue|OK, carry on.|Resume reading|keep going|aage badho|Chalo|continue karo",
    "repeat": "Repeat that.|say that again|Wait, repeat the last sentence|phir se bolo|dobara",
    "back": "back|Go back.|go back a bit|rewind|previous sentence|peeche jao|wapas",
    "skip": "Skip this section.|skip|go to the next section|yeh section skip karo|agla section",
    "faster": "faster|Speed up a bit|read a little faster|thoda tez|jaldi bolo",
    "slower": "Slower, please.|slow down|too fast|dheere|thoda dheere bolo",
    "bookmark": "Bookmark this.|bookmark|add a bookmark here|isko bookmark karo|bookmark kar do",
}


def command(words, at="identical layers"):
    return obey(Asked(words, passage_id=id_of(at)), index_of())


@pytest.mark.parametrize(
    ("name", "words"), [(name, words) for name, said in SAID.items() for words in said.split("|")]
)
def test_a_command_is_known_in_either_language(name, words):
    given, done = command(words)
    assert (given.name, done.outcome) == (name, "command")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("continue", "Keep playing"),
        ("repeat", "Read that last sentence again"),
        ("repeat", "Say it one more time"),
        ("skip", "Skip the rest of this section"),
        ("bookmark", "Bookmark that for later"),
        ("go_to", "Go to the start of the results"),
    ],
)
def test_a_command_may_be_a_whole_sentence(name, words):
    assert command(words)[0].name == name


@pytest.mark.parametrize(
    "words",
    [
        "Why do they skip connections?",
        "Hold on, what is that number?",
        "Is it faster?",
        "Do they repeat the experiment?",
        "skip connections",
        "Stop words?",
        "back propagation",
        "Read me the score in meadows",
        "Model itna tez kyun hai?",
    ],
)
def test_a_question_with_a_command_word_is_a_question(words):
    assert command(words) == []


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ("Go to the results.", "3 Results"),
        ("jump to the methods section please", "2 Method"),
        ("skip to the conclusions", "4 Conclusion"),
        ("go back to the intro", "1 Introduction"),
        ("go to section 2.1", "2.1 Training"),
        ("Go to section two point one", "2.1 Training"),
        ("take me to section three", "3 Results"),
        ("read the abstract", "Abstract"),
        ("go to table 2", "Table 2: Errors by site."),
        ("go to the beginning", "Lantern: Counting Moths from Sound"),
        ("results section par jao", "3 Results"),
        ("section chaar pe chalo", "4 Conclusion"),
    ],
)
def test_go_to_leads_to_the_named_part(words, heading):
    given, _ = command(words)
    assert (given.name, index_of().by_id[given.passage_id].text) == ("go_to", heading)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_none_of_our_own_replies_is_a_command(language):
    lines = [*language.lines.commands.values(), language.lines.answered]
    assert [line for line in lines if command(line)] == []


def test_a_section_that_is_not_there_is_said_to_be_missing():
    [done] = command("go to the acknowledgements")
    assert (done.outcome, done.message) == ("declined", "I couldn't find that section.")


def test_skip_passes_over_subsections_and_stays_put_in_the_last_section():
    assert index_of().by_id[command("skip")[0].passage_id].text == "3 Results"
    given, done = command("skip", at="sound alone")
    assert (given.passage_id, done.message) == (None, "This is the last section.")
