import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earmark.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Smith et al. (2019) reach 28.4 BLEU.|See Fig. 3 and Eq. 2.",
        "It was shown by Smith et al.|The rest follows.",
        "Use a metal, e.g. Iron, i.e. Fe.|It rusts.",
        "It is known.¹²|It is also true.^{3,4}|So is this.[5]|Yes.",
        "We thank J. R. Smith.|They lack vitamin D.|Patients recover.",
        "E. coli grows.|p53 does not.|mRNA decays.",
        "It works (see below. It is short) in time.|Is it so?|Yes!",
        "Take $x = 1. Y = 2$ here.|It costs $5.|That is $3 more.",
        "1. Mix the parts.|2. Heat them.",
        "a. The first|b. The second|c. The third",
        "They work for the U.S. Government.|We live in the U.S.|They do not.",
        "It is written in C.|And it is fast.",
        "It is available in R.|Separate methods exist.|See Appendix A.|Having it helps.",
        "As in J. Smith et al. it holds in S. Africa too.|A proof by R. Fisher shows it.",
        "Yeh sahi hai.|Model mein 6 layers hain.",
    ],
)
def test_boundaries(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*" \n.?()[]$¹", "A", "a", "1", "2", ". ", "al", "The"])).map("".join)
)
def test_nothing_is_lost(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


def test_public_boundaries(shared):
    lines = (shared / "data/sentence-boundaries.jsonl").read_text().splitlines()
    right = [split_sentences(case["text"]) == case["sentences"] for case in map(json.loads, lines)]
    assert sum(right) / len(right) > 0.98


def test_a_missing_space_ends_a_sentence_only_before_a_common_opening_word():
    assert split_sentences("It is 2.5.We call os.Path here.") == [
        "It is 2.5.",
        "We call os.Path here.",
    ]


def test_milliseconds_end_a_sentence_and_a_title_does_not():
    assert split_sentences("It took 5 ms. Ms. Lee left.") == ["It took 5 ms.", "Ms. Lee left."]
