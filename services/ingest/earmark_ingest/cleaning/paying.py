"""Rewrites a batch on its owner's provider, within their allowance."""

import time
from collections.abc import Sequence

from earmark import access, telemetry, usage
from earmark.errors import EarmarkError
from earmark.languages import Lang
from earmark.providers.connect import connect
from earmark.runtime import Runtime
from earmark_ingest.cleaning.prompt import Line
from earmark_ingest.cleaning.rewriting import Keep, Rewritten, rewrite


def rewrite_for(
    runtime: Runtime, owner_id: str, lines: Sequence[Line], lang: Lang, keep: Keep | None = None
) -> Rewritten:
    """The operator's key is charged for what is sent, unless the vendor fails and gives nothing."""
    size, charged_at = sum(len(line.source) for line in lines), time.time()
    try:
        with runtime.db.write() as tx:
            vendor = access.text_vendor(tx, runtime.settings, owner_id)
            if vendor is None:
                raise EarmarkError("No text provider is set.")
            if not vendor.own_key:
                usage.charge(tx, owner_id, "cleaned", size)
    except EarmarkError as error:
        return Rewritten(error=error)
    provider = connect(vendor, runtime.settings, redis=runtime.bus.redis, urgent=False)
    with telemetry.span("paper.clean", lang=lang, sentences=len(lines)):
        result = rewrite(provider, lines, lang, keep)
    if result.error and not result.spoken and not vendor.own_key:
        with runtime.db.write() as tx:
            usage.refund(tx, owner_id, "cleaned", size, charged_at)
    return result
