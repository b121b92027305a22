"""From the glyphs of a PDF's pages to the blocks of a document."""

from collections.abc import Sequence

from earmark_ingest.document import Block, Document
from earmark_ingest.pdf.file import Metadata
from earmark_ingest.pdf.page import Page


def lay_out(pages: Sequence[Page], metadata: Metadata) -> Document:
    if not pages or not pages[0].runs:
        return Document("", [])
    blocks: list[Block] = []
    for page in pages:
        last = None
        for run in page.runs:
            drop = abs(run.base - last.base) / run.size if last else 9
            if drop > 1.35:
                blocks.append(Block("paragraph", run.text.strip(), page.number))
            else:
                blocks[-1].text += " " + run.text.strip() if drop > 0.7 else run.text
            last = run
    largest = max((run.size for run in pages[0].runs), default=0)
    title = "".join(run.text for run in pages[0].runs if run.size == largest).strip()
    blocks = [Block("title", title), *(block for block in blocks if block.text != title)]
    return Document(title, blocks, pages=[page.size for page in pages])
