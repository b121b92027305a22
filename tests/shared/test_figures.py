from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from earmark.figures import figures_in
from earmark.languages import LANGUAGES


def values(text, lang="en"):
    return [figure.value for figure in figures_in(text, lang)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("28.4 and 41.8.", "28.4 41.8"),
        ("100K, 100,000, 1,00,000 and a hundred thousand", "1e5 1e5 1e5 1e5"),
        ("27 858 visits, P < .001", "27858 0.001"),
        ("8.8M pairs, 4.5 million words and 2bn tokens", "8.8e6 4.5e6 2e9"),
        ("10⁻⁹, 1e-9, 10^{-9} and ten to the minus nine", "1e-9 1e-9 1e-9 1e-9"),
        ("3.3 · 10¹⁸ or 3.3 times 10 to the power of 18", "3.3e18 3.3e18"),
        ("a 10 x 100 grid", "10 100"),
        ("r = −0.4 over 15-20 days", "-0.4 15 20"),
        ("2 to 3 million", "2e6 3e6"),
        ("28·4 in London and 0,5 in Madrid", "28.4 0.5"),
        ("layers 1,2,3", "1 2 3"),
        ("twenty-eight point four", "28.4"),
        ("five hundred and forty", "540"),
        ("between two hundred and three hundred", "200 300"),
        ("three and a half days, half a million steps", "3.5 5e5"),
        ("in twenty sixteen, a tenfold rise", "2016 10"),
        ("three quarters of them, the twenty-first time", "0.75 21"),
        ("two three", "2 3"),
        ("at 300 K for 5m", "300 5"),
    ],
)
def test_figures_are_read_as_values(text, expected):
    assert values(text) == [Decimal(value) for value in expected.split()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chhe layers aur do parts", [6, 2]),
        ("dhai sau log, paanch lakh steps, 3 crore words", [250, 500_000, 30_000_000]),
        ("bata do ki uske saath kya hua, kar do", []),
        ("saath percent", [60]),
    ],
)
def test_hinglish_number_words(text, expected):
    assert values(text, "hinglish") == expected


def test_the_hindi_table_counts_to_ninety_nine():
    small = LANGUAGES["hinglish"].numbers.small
    words = ["das", "bees", "tees", "chalis", "pachas", "saath", "sattar", "assi", "nabbe"]
    assert [small[word] for word in [*words, "ninyanave"]] == [*range(10, 100, 10), 99]


def test_each_figure_says_how_it_was_written():
    figures = figures_in("One of 8 P100 cards ran six jobs, half of the third batch.")
    assert [f.form for f in figures] == [
        "article",
        "digits",
        "name",
        "words",
        "fraction",
        "ordinal",
    ]


def test_a_range_shares_its_percent_sign():
    assert [f.percent for f in figures_in("10 to 20% of 30")] == [True, True, False]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 10**10))
def test_any_whole_number_is_read_back(number):
    assert values(num2words(number).replace(",", "")) == values(f"{number:,}") == [number]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129.,e-^{}%x½⁹⁻ ", "10", " to the ", "ten ", "million "])))
def test_figures_never_overlap(parts):
    figures = figures_in("".join(parts))
    assert all(a.end <= b.start for a, b in pairwise(figures))
