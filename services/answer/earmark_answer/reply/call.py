"""One call to the model, read as sentences that are not yet checked."""

import threading
from collections.abc import Generator
from contextlib import closing

from earmark.providers.base import TextProvider, Usage
from earmark.vendors import VendorError
from earmark_answer.record import Attempt, Record
from earmark_answer.reply.cutter import Cutter


def cuts_of_reply(
    provider: TextProvider, attempt: Attempt, record: Record, cancelled: threading.Event
) -> Generator[str, None, None]:
    """Closing it ends the call."""
    cutter = Cutter()
    try:
        with closing(provider.stream(attempt.prompt, cancelled)) as stream:
            for chunk in stream:
                if isinstance(chunk, Usage):
                    attempt.usage = chunk
                    continue
                record.first_token_seconds = record.first_token_seconds or record.seconds
                attempt.reply += chunk
                yield from cutter.feed(chunk)
    except VendorError:
        if not attempt.reply:
            attempt.usage = attempt.usage or Usage()
        yield from cutter.finish(whole=False)
        raise
    if not cancelled.is_set():
        yield from cutter.finish(whole=True)
