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


@pytest.mark.parametrize(
    ("printed", "reply"),
    [
        (
            "It takes O(n²) for P(y|x).",
            "It takes big O of n squared for the probability of y given x.",
        ),
        ("We need x ≤ min{a, b}.", "We need x at most the minimum of a and b."),
        ("We use ‖w‖₂² and ln(x).", "We use the L2 norm of w, squared, and the natural log of x."),
        ("Here ∂E/∂x is small.", "Here partial E by partial x is small."),
        ("So D_{pi} > 1/2, p < .01.", "So D sub p i is above 1 over 2, p less than 0.01."),
        ("Take W ∈ R^{d×k}.", "Take W in R to the d times k."),
    ],
)
def test_a_lecturers_usual_wordings_are_kept(printed, reply):
    assert passes(printed, reply)


@pytest.mark.parametrize(
    ("printed", "reply"),
    [
        ("Set x = y + z.", "Set x times y plus z."),
        ("Set x ≤ y.", "Set x is less than y."),
        ("Set x ≈ y.", "Set x equals y."),
        ("Set L = ∑_{i} x_{i}.", "Set L equals the product over i of x sub i."),
        ("Set y = W^{T}x.", "Set y equals W x."),
        ("Set y = ‖x‖.", "Set y equals x."),
        ("Set y = x.", "Set y equals the square root of x."),
        ("Set y = 2^{n}.", "Set y equals 2 times n."),
    ],
)
def test_another_operation_is_refused(printed, reply):
    assert not passes(printed, reply)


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


@pytest.mark.parametrize(
    ("printed", "reply", "kept"),
    [
        ("The three groups differed.", "Teeno groups alag the.", True),
        ("The three groups differed.", "Dono groups alag the.", False),
        ("A pair of words is the input.", "Do words ka ek pair input hota hai.", True),
        ("It cannot be done.", "Yeh karna namumkin hai.", True),
        ("The cause is unclear.", "Cause clear nahi hai.", True),
        ("There is no difference.", "Ismein difference hai.", False),
        ("The drug lowered the risk.", "Drug ne risk kam nahi kiya.", False),
        (
            "Regular exercise improved survival among elderly patients.",
            "Sorry, main is request mein aapki madad karne se raha.",
            False,
        ),
    ],
)
def test_hinglish_may_count_and_deny_in_its_own_way(printed, reply, kept):
    assert passes(printed, reply, "hinglish") is kept


@pytest.mark.parametrize(
    ("printed", "right", "wrong"),
    [
        (
            "We dried the leaves in an oven, and weighed them on a digital balance.",
            "Humne leaves ko oven mein sukhaya, aur digital balance par tola.",
            "Humne saari leaves ko ek oven ke andar rakh kar sukhaya.",
        ),
        (
            "The gauge is not new, and it is not cheap.",
            "Gauge naya nahin hai, aur sasta bhi nahin hai.",
            "Gauge naya nahin hai, aur yeh sasta hai.",
        ),
        ("It runs without power.", "Yeh bina power chalta hai.", "Yeh power se chalta hai."),
        (
            "The instrument is important.",
            "Yeh instrument important hai.",
            "Yeh instrument important nahin hai.",
        ),
        ("The tide rose at noon.", "Dopahar mein tide badhi.", "Dopahar mein tide giri."),
        (
            "We saw 14 herons and 9 gulls.",
            "Humne 9 gulls aur 14 herons dekhe.",
            "Humne 9 herons aur 14 gulls dekhe.",
        ),
        (
            "It went from 20 to 35.",
            "Yeh 20 se 35 ho gaya.",
            "Yeh 35 se 20 ho gaya.",
        ),
        (
            "In all, 7 of 30 nests failed.",
            "Kul 30 mein se 7 nests fail hue.",
            "Kul 7 mein se 30 nests fail hue.",
        ),
        ("The marsh is wide.", "Marsh chauda hai.", "Translation: Marsh chauda hai."),
        (
            "The marsh is tidal.",
            "Yeh marsh tidal hai.",
            "Marsh tidal hai. Yaani paani aata hai.",
        ),
    ],
    ids="clipped,one denial,without,added,direction,nouns,range,part,label,gloss".split(","),
)
def test_hinglish_says_all_of_the_sentence_and_no_other_thing(printed, right, wrong):
    assert (passes(printed, right, "hinglish"), passes(printed, wrong, "hinglish")) == (True, False)


def test_hinglish_words_that_only_look_like_figures_pass():
    assert passes(
        "First, they depend on each other.", "Pehle, yeh ek doosre par nirbhar hain.", "hinglish"
    )
