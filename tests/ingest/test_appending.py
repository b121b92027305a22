from earmark.paper import Box, Passage, Sentence
from earmark_ingest.appending import additions


def passage(name, *lines, references=(), left=0, drop=0):
    sentences = [
        Sentence(
            id=f"{name}s{n}",
            text=f"Line {line} at {left}." if left else f"Line {line}.",
            spoken="",
            boxes=[Box(1, left, line / 10 + drop, left + 0.4, line / 10 + 0.08)],
        )
        for n, line in enumerate(lines, 1)
    ]
    text = " ".join(sentence.text for sentence in sentences)
    fields = {"kind": "paragraph", "section": "", "page": 1, "narrated": True}
    return Passage(id=name, text=text, sentences=sentences, references=list(references), **fields)


def test_nothing_is_lost_or_repeated_when_earlier_pages_are_understood_differently():
    published = [passage("p1", 1), passage("p2", 2), passage("p3", 3)]
    latest = [passage("p1", 1, references=["p3"]), passage("p2", 2, 3, 4), passage("p3", 5)]
    added, references = additions(published, latest)
    assert [(p.id, p.text, p.sentences[0].id) for p in added] == [
        ("p4", "Line 4.", "p4s1"),
        ("p5", "Line 5.", "p5s1"),
    ]
    assert references == {"p1": ["p5"]}


def test_a_line_level_with_one_of_the_other_column_is_not_taken_for_it():
    published = [passage("p1", 1, 2)]
    added, _ = additions(published, [*published, passage("p2", 1, 2, left=0.5)])
    assert [each.text for each in added] == ["Line 1 at 0.5. Line 2 at 0.5."]


def test_a_line_whose_box_has_shifted_is_not_repeated():
    added, _ = additions([passage("p1", 1)], [passage("p1", 1, 2, drop=0.001)])
    assert [each.text for each in added] == ["Line 2."]
