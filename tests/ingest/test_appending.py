from earmark.paper import Box, Passage, Sentence
from earmark_ingest.appending import additions


def passage(name, *lines, references=()):
    sentences = [
        Sentence(
            id=f"{name}s{n}", text=f"Line {line}.", spoken="", boxes=[Box(1, 0, line, 1, line)]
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
