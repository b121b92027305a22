"""What each listener has used. The quotas bind only when Earmark is hosted."""

import time
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import update

from earmark.errors import EarmarkError
from earmark.store.database import Transaction
from earmark.store.tables import UsageRow

Meter = Literal["questions", "cleaned", "spoken"]
"""Questions a day; characters a month on the operator's key (not `Vendor.own_key`)."""


class OverQuotaError(EarmarkError):
    def __init__(self, message: str, retry_after: float) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def charge(tx: Transaction, owner_id: str, meter: Meter, amount: int) -> None:
    """Let `OverQuotaError` leave the transaction, which undoes the charge."""
    now = time.time()
    period, ends = _period(meter, now)
    row = tx.insert(UsageRow).values(owner_id=owner_id, meter=meter, period=period, amount=amount)
    add = row.on_conflict_do_update(
        index_elements=["owner_id", "meter", "period"], set_={"amount": UsageRow.amount + amount}
    )
    used = tx.connection().execute(add.returning(UsageRow.amount)).scalar_one()
    if tx.settings.accounts != "off" and used > getattr(tx.settings, f"quota_{meter}"):
        raise OverQuotaError("You have used your allowance for now.", ends - now)


def refund(
    tx: Transaction, owner_id: str, meter: Meter, amount: int, charged_at: float | None = None
) -> None:
    period, _ = _period(meter, charged_at or time.time())
    row = update(UsageRow).filter_by(owner_id=owner_id, meter=meter, period=period)
    tx.connection().execute(
        row.where(UsageRow.amount >= amount).values(amount=UsageRow.amount - amount)
    )


def _period(meter: Meter, at: float) -> tuple[str, float]:
    """Its name, and when it ends."""
    day = datetime.fromtimestamp(at, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if meter == "questions":
        return f"{day:%Y-%m-%d}", (day + timedelta(days=1)).timestamp()
    return f"{day:%Y-%m}", (day.replace(day=28) + timedelta(days=4)).replace(day=1).timestamp()
