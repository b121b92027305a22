"""The tasks of the `clean` queue."""

from typing import Any

from earmark.handlers import Handler
from earmark.messages import CleanBatch, Queue, RetryCleaning, WriteHinglish, WriteHinglishAhead
from earmark.providers.connect import connect
from earmark.runtime import Runtime
from earmark.vendors import default_text_vendor
from earmark_ingest.cleaning import english, hinglish

HANDLERS: list[Handler[Any]] = [
    Handler(CleanBatch, english.clean_batch, english.fall_back),
    Handler(RetryCleaning, english.retry_cleaning),
    Handler(WriteHinglish, hinglish.write_hinglish, hinglish.give_up),
    Handler(WriteHinglishAhead, hinglish.write_hinglish, hinglish.give_up),
]


def warm(runtime: Runtime, queue: Queue) -> None:
    if vendor := default_text_vendor(runtime.settings):
        connect(vendor, runtime.settings)
