import pytest

from earmark_ingest.document import Block, Document
from earmark_ingest.passages import to_passages

NUMBERED = [f"[{number}] A. Writer. A work. 2001." for number in range(1, 21)]
DATED = [
    "Jones, B. and Smith, A. (2019). First.",
    "Smith, A., Jones, B. and Lee, C. (2019). Second.",
    "van der Berg, D. (2020a). Third.",
]
RAISED = "It is known.¹ It is shown.² It was found.³ It holds.⁴"
ROUND = "It is known (1). " * 6


def passage(sentence, entries=NUMBERED, elsewhere="Plain."):
    blocks = [Block("paragraph", sentence), Block("paragraph", elsewhere)]
    blocks += [Block("reference", entry, narrated=False) for entry in entries]
    return to_passages(Document("Title", blocks))[0]


def heard(*args, **options):
    return " ".join(sentence.spoken for sentence in passage(*args, **options).sentences)


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("Networks [3, 7] and gates [2]–[5] help [1].", "Networks and gates help."),
        ("As shown in [3], it helps.", "As shown in earlier work, it helps."),
        ("[3] proposed it.", "Earlier work proposed it."),
        ("However, [3] and [4] show more.", "However, other authors show more."),
        ("It helps (see [3, Theorem 2]).", "It helps."),
        ("It follows from Ref. [3].", "It follows from earlier work."),
        ("We try tools such as [3, 4].", "We try tools such as those in earlier work."),
        ("It is due to Lee ([3], p. 12).", "It is due to Lee."),
        ("It is the data we train on [3].", "It is the data we train on."),
        ("It holds (for a fuller proof see [3]).", "It holds."),
        ("It is in the normal range [8, 9].", "It is in the normal range."),
        ("Search is fast [Gro96].", "Search is fast."),
        ("The manual (?) says how [?, ?].", "The manual says how."),
        ("There are (⁹₄) ways.", "There are, nine choose four, ways."),
        ("It is fast (as it is in R, Bates and Lee 2015).", "It is fast, as it is in R."),
        ("Many agree (including Lee et al. 2015).", "Many agree, including earlier work."),
        ("It takes 17k⁴ steps.", "It takes seventeen k to the power of four steps."),
        ("Search is fast [@grover; @shor].", "Search is fast."),
        ("As @grover1996search shows, it is fast.", "As Grover shows, it is fast."),
        ("It grew along [001].", "It grew along, zero zero one."),
        ("The [110] axis is long.", "The, one hundred and ten, axis is long."),
        ("Scores lie in [0, 1].", "Scores lie in zero to one."),
        ("Ages lie in the range [2, 9].", "Ages lie in the range two to nine."),
        ("Sizes of [64, 512] work.", "Sizes of sixty-four to five hundred and twelve work."),
        ("Take $x \\in [1, 2]$.", "Take x between one and two."),
    ],
)
def test_square_brackets(printed, spoken):
    assert heard(printed) == spoken


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("Smith et al. (2019) show it.", "Smith et al show it."),
        ("Smith's (2019, p. 4) view holds.", "Smith's view holds."),
        ("It helps (Smith et al., 2019; van der Berg, 2020a).", "It helps."),
        ("It helps (see, e.g., Jones & Smith 2019, for a review).", "It helps."),
        ("It helps [Smith et al. 2019].", "It helps."),
        ("A model (BERT; Smith et al., 2019) helps.", "A model, BERT, helps."),
        ("We train as in (Smith et al., 2019).", "We train as in Smith et al."),
        ("It is old (Jones, 2019, gives a history).", "It is old, Jones gives a history."),
        ("It is old (reviewed in (Jones, 2019)).", "It is old."),
        ("It is old (see Smith et al. (2019) and references therein).", "It is old."),
        ("We follow Jones (2019, online appendix).", "We follow Jones, online appendix."),
        ("It is old. (Jones & Smith, 2019).", "It is old."),
        ("The last census (2011) counts.", "The last census, twenty eleven, counts."),
        ("It began (March 2020).", "It began, March twenty twenty."),
        ("We use news (WMT 2014).", "We use news, WMT twenty fourteen."),
    ],
)
def test_author_and_year(printed, spoken):
    assert heard(printed, DATED) == spoken


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("Pain is common.^{1,2}", "Pain is common."),
        ("Trials³⁻⁵ and reviews¹² agree.", "Trials and reviews agree."),
        ("Smith et al⁷ agree.", "Smith et al agree."),
        ("It rose in 2019¹².", "It rose in twenty nineteen."),
        ("It is shown in ref. ⁷.", "It is shown in earlier work."),
        ("We saw 10⁶ cells.", "We saw ten to the power of six cells."),
        ("It covers 5 cm² and x² grows.", "It covers five square centimeters and x squared grows."),
        ("The ΔR² was small.", "The delta R squared was small."),
        ("It takes O(NK²) steps.", "It takes order NK squared steps."),
        ("So AB² = 4 here.", "So AB squared equals four here."),
        ("We add ¹³C and Ca²⁺.", "We add thirteen C and Ca two plus."),
    ],
)
def test_superscripts(printed, spoken):
    assert heard(printed, elsewhere=RAISED) == spoken


def test_a_year_beside_an_acronym_stays_in_a_paper_that_cites_by_number():
    printed, numbered = "We met on SARS (2003) and then (MERS, 2012).", "It is so [1]. " * 12
    assert heard(printed, elsewhere=numbered) == (
        "We met on SARS, two thousand and three, and then, MERS, twenty twelve."
    )
    assert heard("We ran it (Lap Timer 2000).", elsewhere=numbered) == (
        "We ran it, Lap Timer two thousand."
    )


def test_a_footnote_mark_is_silent_and_cites_nothing():
    found = passage("We share the code.² It runs† well.")
    assert [sentence.spoken for sentence in found.sentences] == [
        "We share the code.",
        "It runs well.",
    ]
    assert found.references == []


def test_round_brackets_cite_only_in_a_paper_of_that_style():
    assert heard("Cells divide (3, 4).", elsewhere=ROUND) == "Cells divide."
    assert heard("It binds [weakly] (3).", elsewhere=ROUND) == "It binds, weakly."
    assert heard("See equation (3).", elsewhere=ROUND) == "See equation three."
    assert heard("Few agreed (3).") == "Few agreed, three."


def test_a_passage_names_the_entries_that_it_cites_and_keeps_its_printed_text():
    printed = "Gates [2, 4–5] help [2]."
    assert (passage(printed).text, passage(printed).references) == (printed, ["p4", "p6", "p7"])
    assert passage("Gates help.³", elsewhere=RAISED).references == ["p5"]
    assert passage("Smith et al. (2019) agree (van der Berg, 2020a).", DATED).references == [
        "p4",
        "p5",
    ]


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("It follows from (1) at once.", "It follows from equation one at once."),
        ("The model (2) is linear.", "The model in equation two is linear."),
        ("Comparing (1) and (2) shows it.", "Comparing equations one and two shows it."),
        ("The model (9) is linear.", "The model, nine, is linear."),
    ],
)
def test_a_bare_number_names_an_equation_where_the_paper_has_it(printed, spoken):
    blocks = [Block("paragraph", printed), Block("equation", "x = y"), Block("equation", "y = z")]
    (sentence,) = to_passages(Document("Title", blocks))[0].sentences
    assert sentence.spoken == spoken
