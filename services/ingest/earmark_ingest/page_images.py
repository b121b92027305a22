"""The pages worker: images of a PDF's pages, on a queue where none waits for OCR."""

import contextlib

from earmark.handlers import Handler
from earmark.messages import RenderPage
from earmark.runtime import Runtime
from earmark.store import blobs
from earmark_ingest.document import UnreadableError
from earmark_ingest.isolation import Parsers
from earmark_ingest.pdf.file import page_image

_parsers = Parsers(linger=120)


def render_page(runtime: Runtime, message: RenderPage) -> None:
    # The gateway takes a missing image for a page that cannot be shown.
    with contextlib.suppress(FileNotFoundError, UnreadableError):
        source = runtime.blobs.get(blobs.source(message.paper_id))
        image = _parsers.run(page_image, source, message.page)
        runtime.blobs.put(blobs.page_image(message.paper_id, message.page), image)


HANDLERS = [Handler(RenderPage, render_page)]
