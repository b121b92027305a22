import pytest

from earmark_ingest.document import Block
from earmark_ingest.sections import mark_sections
from tests.support.pdfs import prose


def marked(*headings):
    """Each heading, its depth shown by leading "#"s, with prose under it."""
    blocks = [Block("title", "Floods")]
    for heading in headings:
        name = heading.lstrip("#")
        length = 900 if name in ("Introduction", "Results", "Sampling") else 40
        blocks.append(Block("heading", name, level=1 + heading.count("#")))
        blocks.append(Block("paragraph", prose(name, length)))
    mark_sections(blocks)
    return blocks


@pytest.mark.parametrize(
    ("headings", "heard"),
    [
        (["Introduction", "7 Acknowledgements", "References"], ["Introduction"]),
        (["Introduction", "References", "A Proofs", "Appendix B", "#Results"], ["Introduction"]),
        (["Results", "Funding", "Ethics approval", "Bibliografía"], ["Results"]),
        (["Results", "References", "Methods", "#Sampling"], ["Results", "Methods", "Sampling"]),
        (["Results", "Supplementation", "Sampling"], ["Results", "Supplementation", "Sampling"]),
        (["Results", "#2.3 Appendices", "3 Gauges"], ["Results", "2.3 Appendices", "3 Gauges"]),
        (["Keywords", "Introduction"], ["Introduction"]),
        (["Abstract", "Keywords", "Gauges"], ["Abstract", "Gauges"]),
        (["Results", "#Data availability", "#Sampling", "References"], ["Results", "Sampling"]),
        (["Introduction", "Funding of hospitals"], ["Introduction", "Funding of hospitals"]),
    ],
)
def test_back_matter_is_left_out(headings, heard):
    blocks = marked(*headings)
    assert [b.section for b in blocks if b.narrated and b.kind == "paragraph"] == heard


def test_paragraphs_under_references_are_entries():
    assert marked("Introduction", "References")[-1].kind == "reference"


def test_thanks_with_no_heading_are_left_out():
    texts = [prose(1), prose(2), prose(3), "We thank the river authority.", "Received 3 May 2020"]
    blocks = [Block("paragraph", text) for text in texts]
    mark_sections(blocks)
    assert [block.narrated for block in blocks] == [True, True, True, False, False]


def test_owning_up_to_a_limit_is_no_thanks():
    texts = [prose(1), prose(2), prose(3), "We acknowledge that the sample is small.", "It works."]
    blocks = [Block("paragraph", text) for text in texts]
    mark_sections(blocks)
    assert all(block.narrated for block in blocks)
