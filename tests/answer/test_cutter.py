from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earmark_answer.reply.cutter import Cutter
from earmark_answer.reply.draft import read_draft


def cuts(*chunks, whole=True):
    cutter = Cutter()
    return [*(cut for chunk in chunks for cut in cutter.feed(chunk)), *cutter.finish(whole=whole)]


def drafts(reply, question="How deep is it?"):
    return [read_draft(cut, question, {"p53"}, "the paper") for cut in cuts(reply)]


def read(reply):
    return [(draft.text, " ".join(draft.cites)) for draft in drafts(reply) if draft.text]


@pytest.mark.parametrize(
    "reply",
    [
        "It scores 28.4 [p1, p2]. It is fast [p3].",
        "It scores 28.4. [p1, p2] It is fast. [p3]",
        "It scores 28.4 [p1][p2]. It is fast[p3].",
        "It scores 28.4. [p1] [p2]\nIt is fast. [p3].",
        "It scores 28.4.\n[p1; p2]\n\nIt is fast [P3]",
        "It scores [p1] 28.4. [p2] It [p3] is fast.",
        "It scores 28.4 ([p1], [p2]). It is fast (p3).",
        "It scores 28.4 [p1-p2]. It is\nfast [p3s2]...",
        "## Answer\n**It scores** `28.4` [p1 and p2]. *It is fast [p3].*",
        "**Answer:** It scores 28.4 [p1, p2]. **It is fast.** [p3]",
        "How deep is it? It scores 28.4 [p1, p2]. It is fast [p3].",
        "Question: how deep\nYou asked about depth. It scores 28.4 [p1, p2]. It is fast [p3].",
        "<think>Is it 9 [p9]. No.</think>It scores 28.4 [p1, p2]. It is fast [p3].",
    ],
)
def test_however_the_ids_are_placed_the_sentences_are_the_same(reply):
    assert read(reply) == [("It scores 28.4.", "p1 p2"), ("It is fast.", "p3")]


def test_a_sentence_is_released_at_the_stop_after_its_ids():
    cutter = Cutter()
    assert list(cutter.feed("It has 6 layers [p12]")) == []
    assert list(cutter.feed(".")) == ["It has 6 layers [p12]."]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Not quite. It has 6 [p1].", [("Not quite.", ""), ("It has 6.", "p1")]),
        ("Smith et al. [p1] saw it in Fig. 3 [p2].", [("Smith et al. saw it in Fig. 3.", "p1 p2")]),
        ("As p12 says, it is deep.", [("As the paper says, it is deep.", "p12")]),
        ("[p12] shows that it is deep.", [("The paper shows that it is deep.", "p12")]),
        ("It is, according to passage p7, deep.", [("It is, according to the paper, deep.", "p7")]),
        ("The p53 gene ran on a P100 [p1].", [("The p53 gene ran on a P100.", "p1")]),
        (r"It divides by $\sqrt{d_k}$ [p1].", [("It divides by √d_{k}.", "p1")]),
        ("It lies in [0, 1], P < .05 [p1].", [("It lies in [0, 1], P < .05.", "p1")]),
        ('"Deep" is their word [p1].', [('"Deep" is their word.', "p1")]),
        ("It is deep [p1]. [p2] It is fast [p3].", [("It is deep.", "p1"), ("It is fast.", "p3")]),
    ],
)
def test_what_is_left_for_the_listener(reply, expected):
    assert read(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "There are two:\n1. A filter [p1].\n2. A gate [p2].",
        "There are two:\n\n- A filter [p1]\n- A gate [p2]\n",
        "There are two:\n* **A filter**. [p1]\n* A gate. [p2]",
        "There are two: 1. A filter [p1]. 2. A gate [p2].",
    ],
)
def test_a_list_is_one_item_a_line(reply):
    assert [(draft.text, draft.is_item) for draft in drafts(reply)] == [
        ("There are two:", False),
        ("A filter.", True),
        ("A gate.", True),
    ]


def test_of_a_broken_stream_only_a_finished_sentence_is_kept():
    assert cuts("It is deep. [p1]", whole=False) == ["It is deep. [p1]"]
    assert cuts("It is deep [p1] but", whole=False) == []


WORDS = ["It", "is", "28", "4", "et al", "[p1]", "[p2, p3]", "[none]", "p4", "<think>", "</think>"]
PIECES = st.sampled_from([*WORDS, "1.", "- ", ". ", "**", *'   .\n()[]:?"$'])


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=40).map("".join), st.lists(st.integers(0, 150)))
def test_however_the_stream_is_chunked_the_result_is_the_same(reply, places):
    edges = [0, *sorted(places), len(reply) + 150]
    assert cuts(*(reply[start:end] for start, end in pairwise(edges))) == cuts(reply)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=40).map("".join))
def test_no_id_is_left_in_a_sentence(reply):
    assert not any("[p1]" in draft.text or "[p2" in draft.text for draft in drafts(reply))


CLAIMS = st.sampled_from(["It scores 28.4", "Smith et al. agree", "See Fig. 3 for e.g. moths"])
ENDINGS = st.sampled_from([" [p1]. ", ". [p1] ", "[p1].\n", ".[p1]\n\n", " [p1]\n"])


@given(st.lists(st.tuples(CLAIMS, ENDINGS), max_size=5))
def test_every_cited_sentence_comes_out_whole(parts):
    reply = "".join(claim + ending for claim, ending in parts)
    assert read(reply) == [(f"{claim}.", "p1") for claim, _ in parts]


def test_a_long_run_of_ids_is_read_whole():
    ids = [f"p{number}" for number in range(100, 180)]
    assert read(f"It is deep. [{', '.join(ids)}] It is") == [
        ("It is deep.", " ".join(ids)),
        ("It is.", ""),
    ]
