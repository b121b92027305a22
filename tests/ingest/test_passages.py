import pytest

from earmark.paper import Box
from earmark_ingest.document import Block, Document, Span
from earmark_ingest.passages import to_passages


def passages(*blocks):
    return to_passages(Document("Title", list(blocks)))


def test_ids_count_passages_and_their_sentences():
    found = passages(
        Block("title", "Dr. Who. A Study"), Block("paragraph", " "), Block("paragraph", "One. Two.")
    )
    assert [[sentence.id for sentence in each.sentences] for each in found] == [
        ["p1s1"],
        ["p2s1", "p2s2"],
    ]


def test_a_sentence_has_its_share_of_each_line_and_starts_on_its_own_page():
    spans = [Span(0, 20, Box(1, 0.1, 0.8, 0.5, 0.9)), Span(21, 41, Box(2, 0.1, 0.1, 0.9, 0.2))]
    (found,) = passages(
        Block("paragraph", "It is so. It goes on and ends. New is it.", spans=spans)
    )
    assert [(sentence.page, sentence.boxes) for sentence in found.sentences] == [
        (1, [Box(1, 0.1, 0.8, 0.28, 0.9)]),
        (1, [Box(1, 0.3, 0.8, 0.5, 0.9), Box(2, 0.1, 0.1, 0.46, 0.2)]),
        (2, [Box(2, 0.5, 0.1, 0.9, 0.2)]),
    ]


def test_a_very_long_paragraph_is_split_evenly_between_sentences():
    text = " ".join(["This sentence is one of very many in the paragraph."] * 100)
    found = passages(Block("paragraph", text))
    assert [len(each.sentences) for each in found] == [33, 34, 33]
    assert " ".join(each.text for each in found) == text


def test_a_very_long_sentence_is_cut_at_a_pause():
    first, second = "We " + "walk and " * 30 + "stop;", "then we " + "run and " * 30 + "rest."
    (found,) = passages(Block("paragraph", f"{first} {second}"))
    assert [sentence.text for sentence in found.sentences] == [first, second]


@pytest.mark.parametrize("text", ["777,777.77 " * 400, "x" * 9000, "x" + "≤" * 3000, "7" * 3000])
def test_no_sentence_is_too_long_for_a_voice(text):
    sentences = [s for each in passages(Block("paragraph", text)) for s in each.sentences]
    assert max(len(sentence.spoken) for sentence in sentences) <= 2500
    assert "".join(sentence.text for sentence in sentences).replace(" ", "") == text.replace(
        " ", ""
    )


def test_a_table_has_a_sentence_a_row():
    (found,) = passages(Block("table", "Model: A; BLEU: 23.7\nModel: B; BLEU: 24", narrated=False))
    assert [sentence.spoken for sentence in found.sentences] == [
        "Model: A; BLEU: twenty-three point seven",
        "Model: B; BLEU: twenty-four",
    ]


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("3.1 Encoder Stacks", "Section three point one. Encoder Stacks."),
        ("II. RELATED WORK ON DNA", "Section two. Related work on DNA."),
        ("A Simple Model", "A Simple Model."),
        ("Why?", "Why?"),
    ],
)
def test_headings(printed, spoken):
    assert passages(Block("heading", printed))[0].sentences[0].spoken == spoken


@pytest.mark.parametrize(
    ("block", "spoken"),
    [
        (Block("equation", "E = mc²,", label="1"), "E equals m c squared."),
        (Block("equation", "y = a b", label="3", flat=False), "Equation three."),
        (Block("equation", "y = (a + \uf8eb b", label="A.2"), "Equation A two."),
        (Block("equation", "Ax = f (b)"), "A x equals f of b."),
        (Block("equation", "M = P (A + B) Q"), "An equation."),
        (Block("equation", "y = cx^{s}"), "An equation."),
        (Block("equation", "y = Σ_{i} a b"), "An equation."),
        (Block("equation", "y = M – 1"), "y equals M minus one."),
        (Block("equation", "k=1 m>k"), "An equation."),
        (Block("equation", "y = 1/2a"), "An equation."),
        (Block("equation", "y = √a + b"), "An equation."),
        (Block("equation", "$$y = \\frac{a}{b}$$"), "y equals a over b."),
        (Block("equation", "$$y = \\mine{a}$$", label="4"), "Equation four."),
        (Block("equation", "y = " + "x₁ + " * 40 + "1", label="5"), "Equation five."),
    ],
)
def test_an_equation_is_read_rightly_or_announced(block, spoken):
    assert passages(block)[0].sentences[0].spoken == spoken
