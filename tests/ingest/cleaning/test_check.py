import pytest

from earmark.spoken import spoken_form
from earmark_ingest.cleaning.check import is_faithful
from earmark_ingest.cleaning.prompt import Line

PRINTED = "The loss is not signifi cant if x_{i} < 0.5 and y = a/b, in 12 of 40 runs."
GOOD = (
    "The loss is not significant if x sub i is less than 0.5 "
    "and y equals a divided by b, in 12 of 40 runs."
)


def passes(printed, reply, lang="en"):
    return is_faithful(Line("p1s1", printed, spoken_form(printed)), spoken_form(reply, lang), lang)


def test_a_formula_may_be_put_in_other_words_and_a_word_mended():
    assert passes(PRINTED, GOOD)
    assert passes("It is e\ufffdcient at 10⁻³.", "It is efficient at 10 to the minus 3.")
    assert passes("It is ∑_{i=1}^{N} x_{i}.", "It is the sum over i from 1 to N of x i.")


def test_only_a_symbol_that_the_rules_cannot_name_may_bring_new_words():
    assert passes("Take G ⋉ H here.", "Take G semidirect product H here.")
    assert not passes("Take G × H here.", "Take G semidirect product H here.")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("0.5", "0.6"),
        ("0.5", "minus 0.5"),
        ("12 of 40", "40 of 12"),
        ("12 of", "12% of"),
        (", in 12 of 40 runs", ""),
        ("less", "greater"),
        ("not ", ""),
        ("not significant", "not insignificant"),
        ("sub i", "sub j"),
        ("divided by", "times"),
        (" and y", " or y"),
        ("runs.", "runs. Visit our shop."),
    ],
)
def test_a_change_of_meaning_is_refused(right, wrong):
    assert not passes(PRINTED, GOOD.replace(right, wrong))


ENGLISH = "The BLEU score did not pass 28.4 in 3 runs."


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("3 runs mein BLEU score 28.4 se upar nahin gaya.", True),
        ("Teen runs mein BLEU score twenty-eight point four se upar nahin gaya.", True),
        ("3 runs mein BLEU score 24.8 se upar nahin gaya.", False),
        ("Kuch runs mein BLEU score 28.4 se upar nahin gaya.", False),
        ("3 runs mein BLEU score 28.4 se upar nahin, 30 gaya.", False),
        ("3 runs mein BLEU score 28.4 se upar gaya.", False),
        ("3 runs mein score 28.4 se upar nahin gaya.", False),
        ("3 runs में BLEU score 28.4 se upar nahin gaya.", False),
    ],
)
def test_hinglish_keeps_figures_names_and_denials_in_latin_letters(reply, kept):
    assert passes(ENGLISH, reply, "hinglish") is kept


def test_hinglish_words_that_only_look_like_figures_pass():
    assert passes(
        "First, they depend on each other.", "Pehle, yeh ek doosre par nirbhar hain.", "hinglish"
    )
