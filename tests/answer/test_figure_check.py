import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earmark_answer.checks.evidence import Evidence
from earmark_answer.checks.figures import wrong_figure
from earmark_answer.checks.statement import Statement

SCORES = "The model scores 28.4 in forests and 41.8 in meadows."
LAYERS = "The encoder is a stack of 6 identical layers [36]. See Table 2 and Section 3.2."
TABLE = "Site: Oakwood; Score: 28.4\nSite: Fenmoor; Score: 41.8"
PAIRED = "The model scores 28.4 and 41.8 in forests and meadows, respectively."
TRAPS = "We set (1) light traps; (2) sugar, wine, or fruit traps; and (3) nets."
VISITS = "We saw 27 858 visits in 100K hours, and 51.3% were at night (P < .001)."


def passes(claim, passage, question="", lang="en"):
    return wrong_figure(Statement(claim, lang), Evidence([passage], question)) is None


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("It has six layers.", LAYERS),
        ("Table 2 and section 3.2 give 6 layers.", LAYERS),
        ("Table two shows it.", "The errors are in Table II."),
        ("One of the reasons is that each one is a layer.", LAYERS),
        ("The first layer is the one that matters.", LAYERS),
        ("They use L2 on a P100.", "We use L2 regularisation."),
        ("COVID-19 spread.", "COVID19 spread."),
        ("There were 27,858 visits in 100,000 hours, with P under 0.001.", VISITS),
        ("There were about 28,000 visits.", VISITS),
        ("There were over 27,000 visits.", VISITS),
        ("Roughly half of them were at night.", VISITS),
        ("The remaining 48.7 percent were by day.", VISITS),
        ("It scores about 42 in meadows.", SCORES),
        ("It scores 13.4 more in meadows.", SCORES),
        ("It scores about 1.5 times as much in meadows.", SCORES),
        ("Meadows score 47% higher.", SCORES),
        ("There are 1.8 million answers.", "We found 1,833,125 answers."),
        ("They drop 10 percent.", "The dropout rate is 0.1."),
        ("There are 48 outlets.", "We used 36 daily and 12 weekly outlets."),
        ("Fenmoor scores 41.8.", TABLE),
        ("Fenmoor beats Oakwood, with 41.8.", TABLE),
        ("Together they have 12 layers.", "One has 6 layers. The other has 6 layers."),
        ("Beta 1 is 0.9.", "We set β₁ = 0.9."),
        ("The gain is between 2 and 3 points.", "We gain 2.6 points."),
        ("It took two years.", "Follow-up lasted 24 months."),
        ("They visit three sites.", "The sites are a forest, a meadow and a marsh."),
        ("The score fell by 3.", "The change was −3."),
        ("Epsilon is 1e-9.", "We set ε = 10⁻⁹."),
        ("It has six billion words against five.", "We use 6B and 5B words."),
        ("It saw a quarter of a billion calls.", "It was trained on 250M calls."),
        ("That leaves 900 clips for testing.", "Of 4,900 clips, we train on 4,000."),
        ("It is 9 million weights bigger.", "Ours has 14 million weights and theirs 23 million."),
        ("It errs about one time in six.", "It errs 16.2% of the time."),
        ("There are 60 clips in total.", "Sites: 30 clips (5 days), 20 clips (4 days), 10 clips."),
        ("The records span six years.", "Records run from May 2012 to July 2018."),
        ("Twice the area has four times the moths.", "Doubling the area quadruples its moths."),
        ("Those three are wet.", "Fens, bogs and marshes are wet."),
        ("There are three kinds of trap.", TRAPS),
        ("There were 89 moths.", "Eightynine moths came."),
        ("Meadows score 41.8.", PAIRED),
        ("Forests score 28.4, and meadows score 41.8.", PAIRED),
        ("Meadows and forests score 41.8 and 28.4 respectively.", PAIRED),
        ("Grassland scores 41.8, more than forests.", PAIRED),
    ],
)
def test_a_true_figure_passes(claim, passage):
    assert passes(claim, passage)


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("It scores 41.4.", SCORES),
        ("It scores about 41.4.", SCORES),
        ("It scores 284.", SCORES),
        ("It scores 28.", SCORES),
        ("It scores about 35.", SCORES),
        ("It scores 13.4.", SCORES),
        ("It scores 14.4 more in meadows.", SCORES),
        ("It scores over 42.", SCORES),
        ("Oakwood scores 41.8.", TABLE),
        ("Errors fall by 20%.", "Errors fall by 5% when noise goes from 10% to 30%."),
        ("It has eight layers.", LAYERS),
        ("It has only one layer.", LAYERS),
        ("It has two layers.", LAYERS),
        ("It has 36 layers.", LAYERS),
        ("It has 12 layers in total.", LAYERS),
        ("Table 7 gives 6 layers.", LAYERS),
        ("It ran for 100 hours.", VISITS),
        ("It ran for 100 million hours.", VISITS),
        ("A quarter of them were at night.", VISITS),
        ("There are 100 cards.", "We use P100 cards."),
        ("The correlation is 0.4.", "We find r = −0.4."),
        ("Epsilon is 10⁻⁸.", "We set ε = 10⁻⁹."),
        ("They visit four sites.", "The sites are a forest, a meadow and a marsh."),
        ("It rose in the fourth round.", "It rose in Round 3."),
        ("There are five kinds of trap.", TRAPS),
        ("They use three sites, Oakwood and Fenmoor.", "The sites, both wet, are big, and old."),
        ("It is better on BLEU-3.", "It is better on BLEU-1 and worse on BLEU-4."),
        ("It heard more than 13 moths.", SCORES),
        ("It scores 13.4, better than before.", SCORES),
        ("Those four are wet.", "Fens, bogs and marshes are wet."),
        ("The records span seven years.", "Records run from May 2012 to July 2018."),
        ("It has three disks.", "It has two 160GB disks, a fan, and a lid."),
        ("Forests score 41.8.", PAIRED),
        ("Forests score 41.8, and meadows score 28.4.", PAIRED),
        ("Forests and meadows score 41.8 and 28.4 respectively.", PAIRED),
        ("The test set has 16%.", "We put 64%, 16% and 20% in train, dev and test, respectively."),
    ],
)
def test_a_wrong_figure_is_stopped(claim, passage):
    assert not passes(claim, passage)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Encoder mein chhe layers hain.", True),
        ("Yeh ek trick hai, bata do ki uske saath kya hua.", True),
        ("Layers ek saath chalti hain, aur saath mein gate bhi.", True),
        ("Encoder mein saath layers hain.", False),
        ("Encoder mein aath layers hain.", False),
        ("Encoder mein do layers hain.", False),
        ("Encoder mein sirf ek layer hai.", False),
        ("Encoder mein 12 nahin, 6 layers hain.", True),
        ("Haan, encoder mein 12 layers hain.", False),
    ],
)
def test_hinglish_figures(claim, expected):
    assert passes(claim, LAYERS, "Kya 12 layers hain?", "hinglish") is expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("It has 6 layers, not 12.", True),
        ("It doesn't have twelve layers.", True),
        ("You asked about 12 layers, but it has 6.", True),
        ("It has 6 layers rather than 12.", True),
        ("No.", True),
        ("It has 12 layers.", False),
        ("Not quite, it has 12 layers.", False),
        ("It has 12 layers, not 6.", False),
        ("It is not shallow and has 12 layers.", False),
        ("As you said, it has 12 layers.", False),
        ("Yes.", False),
        ("Yes, the encoder is that deep.", False),
        ("It has 6 layers, not 13.", False),
    ],
)
def test_a_figure_from_the_question_may_be_denied_and_never_confirmed(claim, expected):
    assert passes(claim, LAYERS, "Does the encoder have 12 layers?") is expected


def test_yes_may_confirm_a_loose_bound_that_is_true():
    assert passes("Yes.", VISITS, "Were there more than 1000 visits?")
    assert not passes("Yes.", LAYERS, "Are there more than 10 layers?")


PIECES = ["about ", "over ", "0", "1", "9" * 30, "2.5", "e99", "10^{-999}", "%", " by ", "half "]
PIECES += ["Rule ", " times ", "between ", " and ", " total ", "days ", "−", "one ", ": ", "/"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=300)
@given(TEXTS, TEXTS)
def test_a_passages_own_words_always_pass(text, other):
    assert passes(text, text)
    assert passes(text, f"{other}\n{text}", other)
