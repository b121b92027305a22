import math

import pytest
from tokenizers import Tokenizer

from earmark.settings import Settings
from earmark_answer.encoder.tokens import MAX_TOKENS, tokenizer_in
from earmark_answer.models import ENTAILMENT, RANKER, needed, opened

CACHE = Settings().cache_dir


@pytest.mark.parametrize(
    ("passage", "published"),
    [
        (
            "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 "
            "square kilometers.",
            8.607138,
        ),
        ("Berlin is well known for its museums.", -4.320078),
    ],
)
def test_the_ranker_gives_the_scores_on_its_model_card(passage, published):
    [score] = opened(RANKER, CACHE).logits("How many people live in Berlin?", passage)
    assert score == pytest.approx(published, abs=0.2)


@pytest.mark.parametrize(
    ("premise", "claim", "logits", "tolerance"),
    [
        (
            "We counted 412 herons in the marsh over two winters.",
            "The authors counted birds.",
            [4.35, -1.07, -3.12],
            0.3,
        ),
        (
            "Rats given the drug lost weight, and the others gained it.",
            "The drug made the rats heavier.",
            [-2.46, -1.92, 4.32],
            0.3,
        ),
        (
            "The encoder is a stack of six identical layers.",
            "The encoder was trained on a laptop.",
            [-3.04, 5.06, -2.13],
            0.3,
        ),
        # The model card's example. The model is torn, which is where rounding to 8 bits shows most.
        (
            "I first thought that I liked the movie, but upon second thought it was actually "
            "disappointing.",
            "The movie was good.",
            [-1.13, -0.16, 1.32],
            1,
        ),
    ],
)
def test_the_entailment_model_agrees_with_pytorch(premise, claim, logits, tolerance):
    """The model card prints no output: these are from transformers, in 32-bit floats."""
    assert opened(ENTAILMENT, CACHE).logits(premise, claim) == pytest.approx(logits, abs=tolerance)


def test_our_unigram_gives_the_librarys_ids():
    folder = ENTAILMENT.ensure(CACHE)
    pair = "The ﬁrst naïve β-catenin  assay scored 28.4% (d_{k} = 10⁻⁹).", "Chhe layers hain 𐌸."
    library = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(*pair)
    assert tokenizer_in(folder)(*pair).ids == library.ids


@pytest.mark.parametrize("model", [RANKER, ENTAILMENT])
def test_a_text_of_any_length_is_cut_to_fit(model):
    pair = "moth " * 5000, "x" * 5000
    assert len(tokenizer_in(model.ensure(CACHE))(*pair).ids) == MAX_TOKENS
    assert all(map(math.isfinite, opened(model, CACHE).logits(*pair)))


def test_only_the_models_that_can_be_used_are_downloaded():
    assert needed(Settings()) == [RANKER]
    assert needed(Settings(sarvam_api_key="key")) == [ENTAILMENT]
    assert needed(Settings(accounts="open")) == [RANKER, ENTAILMENT]
