import pytest

from earmark_ingest.cleaning.flagging import flagged
from earmark_ingest.document import Block, Document
from earmark_ingest.passages import to_passages

PROSE = "This sentence is ordinary prose, which the rules say well enough. " * 8


def is_flagged(text):
    blocks = [Block("paragraph", text), Block("paragraph", PROSE)]
    return [s.text for s in flagged(to_passages(Document("Title", blocks)))] == [text]


@pytest.mark.parametrize(
    "text",
    [
        "The weight w_{i} is scaled by d_{k} and by α_{max}.",
        "Both Na⁺ and K⁺ rose in Abc1^{−/−} mice.",
        "We fit f(x) and g(y) for x ∈ S.",
        r"We set $\alpha_i = \beta_j$ throughout.",
        "It forms homo- as well as heterodimers.",
        "We added ethylenediaminetetraacetic acid.",
    ],
)
def test_what_the_rules_say_well_stays_at_home(text):
    assert not is_flagged(text)


@pytest.mark.parametrize(
    "text",
    [
        "The state h_{t+1} follows.",
        "The total is ∑_{i} x_{i}.",
        "The mean is (a + b)/2 here.",
        r"The mean is $\frac{a + b}{2}$ here.",
        "We take G ⋉ H here.",
        "The gau ges were re- placed.",
    ],
)
def test_unclear_grouping_unknown_symbols_and_broken_words_go_out(text):
    assert is_flagged(text)
