"""From the glyphs of a PDF's pages to the blocks of a document."""

from collections.abc import Sequence

from earmark_ingest.document import Document
from earmark_ingest.pdf.blocks import byline_block, to_block
from earmark_ingest.pdf.body import Body, measure_body
from earmark_ingest.pdf.captions import claim_captions
from earmark_ingest.pdf.code import claim_code, join_code, with_quoted_code
from earmark_ingest.pdf.contents import claim_contents
from earmark_ingest.pdf.displays import claim_displays
from earmark_ingest.pdf.evening import even_sizes
from earmark_ingest.pdf.figures import drop_figure_text
from earmark_ingest.pdf.file import Metadata
from earmark_ingest.pdf.flow import rejoin
from earmark_ingest.pdf.footnotes import claim_footnotes, claim_labelled_notes, claim_sidebars
from earmark_ingest.pdf.front import claim_front_matter
from earmark_ingest.pdf.furniture import drop_furniture
from earmark_ingest.pdf.grids import claim_grids
from earmark_ingest.pdf.headings import claim_headings, split_run_in_headings
from earmark_ingest.pdf.hyphens import Hyphens
from earmark_ingest.pdf.lines import find_lines
from earmark_ingest.pdf.mathematics import space_products
from earmark_ingest.pdf.order import in_reading_order
from earmark_ingest.pdf.page import Page
from earmark_ingest.pdf.paragraphs import claim_paragraphs
from earmark_ingest.pdf.patches import Patch, find_patches
from earmark_ingest.pdf.pictured import picture_notices
from earmark_ingest.pdf.references import claim_references
from earmark_ingest.pdf.rights import split_rights
from earmark_ingest.pdf.ruling import claim_headed_tables, claim_ruled_tables
from earmark_ingest.pdf.tables import claim_tables
from earmark_ingest.pdf.title import bare_title, claim_title


def lay_out(pages: Sequence[Page], metadata: Metadata) -> Document:
    """Each stage claims the patches that it knows, and leaves the rest to those after it."""
    printed = [find_lines(page) for page in pages]
    every_line = [line for on_page in printed for line in on_page]
    even_sizes(every_line)
    space_products(every_line)
    lines, running_heads = drop_furniture(printed)
    body = measure_body(lines)
    by_page = [find_patches(on_page, body) for on_page in lines]
    title = claim_title(by_page, body, metadata.title, running_heads)

    front = title.page.number if title else 1
    patches = [
        patch
        for number, on_page in enumerate(by_page, 1)
        for patch in _arranged(on_page, body, is_front=number <= front)
    ]
    claim_contents(patches)
    authors = claim_front_matter(patches, title, body)
    patches = list(split_rights(patches))
    claim_labelled_notes(patches, body)
    patches = list(split_run_in_headings(patches, body))
    claim_headings(patches, body, metadata.outline)
    patches = claim_references(patches)
    claim_paragraphs(patches, body)
    patches = with_quoted_code(list(claim_displays(patches, body)))

    hyphens = Hyphens(line.text for patch in patches for line in patch.lines)
    groups = rejoin(patches, body)
    blocks = [to_block(group, hyphens) for group in groups if group[0].role != "authors"]
    notices = picture_notices(patches)
    if not title:
        return Document("", blocks, notices=notices)
    opening = to_block([title], hyphens)
    opening.text = bare_title(opening.text)
    bylines = [patch for patch in patches if patch.role == "authors"]
    byline = [byline_block(authors, bylines)] if bylines else []
    return Document(opening.text, [opening, *byline, *blocks], authors, notices=notices)


def _arranged(patches: list[Patch], body: Body, is_front: bool) -> list[Patch]:
    patches = claim_tables(claim_captions(patches, body), body)
    patches = drop_figure_text(patches, body)
    claim_code(patches, body)
    if not is_front:
        # A byline can be a grid too, and an abstract a box.
        patches = claim_grids(claim_ruled_tables(patches, body), body)
        patches = claim_headed_tables(patches, body)
        claim_sidebars(patches, body)
    claim_footnotes(patches, body)
    return list(join_code(in_reading_order(patches)))
