import pytest

from benchmarks.answers.whole_answers import results
from earmark.settings import Settings
from earmark_answer.checks.evidence import Evidence
from earmark_answer.checks.sentence import check_sentence
from earmark_ingest.pipeline import read_paper
from tests.answer.papers import id_of, index_of

TRAINING, SCORES = "100K steps", "in forests"


def rule_broken(claim, *phrases, lang="en", question=""):
    paper = index_of()
    evidence = Evidence.from_paper(paper, [paper.by_id[id_of(p)] for p in phrases], question)
    failure = check_sentence(claim, evidence, lang, Settings().cache_dir)
    return failure and failure.rule


@pytest.mark.parametrize(
    ("claim", "phrase"),
    [
        ("Not quite.", SCORES),
        ("It does better in meadows than in forests.", SCORES),
        ("Lantern trained for half a day on eight P100 cards, with L2 regularisation.", TRAINING),
        ("They cut the lowest sounds so that wind doesn't mask slow wingbeats.", "low rumble"),
        ("Table 2 and Section 2.1 show that training took 12 hours.", TRAINING),
    ],
)
def test_a_true_paraphrase_passes(claim, phrase):
    assert rule_broken(claim, phrase) is None


def test_a_recap_may_rest_on_three_passages():
    recap = (
        "So far, Lantern replaces slow light traps with a microphone and a 6-layer encoder, "
        "and counts moths without harming them."
    )
    assert rule_broken(recap, "We present", "surveys are slow", "identical layers") is None


@pytest.mark.parametrize(
    ("claim", "phrase", "rule"),
    [
        ("They trained on 8 V100 cards.", TRAINING, "name"),
        ("Moth numbers are falling across Asia.", "surveys are slow", "name"),
        ("Moth numbers are rising across Europe.", "surveys are slow", "meaning"),
        ("Lantern harms the insects.", "We present", "meaning"),
        ("Lantern scores 41.8 in forests.", SCORES, "meaning"),
        ("Training took 8 hours.", TRAINING, "meaning"),
        ("The microphones run on solar panels and upload by satellite.", "low rumble", "meaning"),
        ("The encoder is a stack of 6 identical layers.", SCORES, "figure"),
    ],
)
def test_an_unsupported_sentence_is_stopped(claim, phrase, rule):
    assert rule_broken(claim, phrase) == rule


@pytest.mark.parametrize(
    ("claim", "rule"),
    [
        ("Aisa nahin hai.", None),
        ("Training mein baarah ghante lage, aur aath P100 cards use hue.", None),
        ("Training aath TPU cards par hui.", "name"),
        ("Microphones solar panels se chalte hain aur satellite se jude hain.", "meaning"),
    ],
)
def test_hinglish_is_checked_too(claim, rule):
    assert rule_broken(claim, TRAINING, lang="hinglish") == rule


@pytest.mark.parametrize(
    ("claim", "phrase", "rule"),
    [
        ("Lantern volunteers se kam errors karta hai.", SCORES, None),
        ("Lantern volunteers se zyada errors karta hai.", SCORES, "meaning"),
        ("Europe mein moth numbers gir rahe hain.", "surveys are slow", None),
        ("Europe mein moth numbers badh rahe hain.", "surveys are slow", "meaning"),
        ("Lantern se insects ko koi takleef nahin hoti.", "We present", None),
        ("Lantern light traps se sasta nahin hai.", "We present", "meaning"),
    ],
)
def test_a_hinglish_claim_that_is_turned_around_is_stopped(claim, phrase, rule):
    assert rule_broken(claim, phrase, lang="hinglish") == rule


def test_a_power_of_ten_may_be_said_in_words():
    evidence = Evidence(["The program scans through 10¹⁰ 100-byte records."])
    claim = "It scans 10 billion records of 100 bytes each."
    assert check_sentence(claim, evidence, "en", Settings().cache_dir) is None


def test_a_name_from_the_question_may_be_denied_and_never_confirmed():
    question = "Did they use Dropout?"
    assert rule_broken("No, they used L2, not Dropout.", TRAINING, question=question) is None
    assert rule_broken("Yes, they trained with Dropout.", TRAINING, question=question) == "name"


def test_excerpts_of_several_passages_contradict_only_if_each_reading_does(shared):
    file = shared / "papers" / "labelled" / "springer-sodium.pdf"
    paper = read_paper(file.read_bytes(), file.name, Settings())
    openings = ("We discovered high", "Genetic modification of key genes")
    evidence = Evidence([p.text for p in paper.passages if p.text.startswith(openings)])
    true = (
        "They model it with rats that lack Hsd11b2, which makes them retain salt, "
        "lose potassium and develop high blood pressure."
    )
    false = "Newborn skin holds very little sodium and water, which rises in the first week."
    assert check_sentence(true, evidence, "en", Settings().cache_dir) is None
    assert check_sentence(false, evidence, "en", Settings().cache_dir).rule == "meaning"


def test_nine_in_ten_true_answers_on_real_papers_finish(shared):
    reasons = list(results(shared / "papers" / "labelled", Settings()))
    assert len(reasons) == 50
    assert reasons.count(None) >= 45, [reason for reason in reasons if reason]
