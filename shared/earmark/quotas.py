"""What a listener may use, and how much of it is left. None binds with accounts off."""

import math
import time
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark.store.database import Transaction
from earmark.store.tables import ExportRow, PaperRow, SpendingRow, UsageRow, UserRow

Quota = Literal["papers", "storage", "questions", "cleaned", "spoken", "rupees", "ceiling"]
"""`rupees` is one listener's share of the operator's keys, and `ceiling` is everyone's together."""

HOSTED_CEILING_RUPEES = 5000

_SPENT: dict[Quota, str] = {
    "papers": "Your library is at its limit of {limit:,.0f} papers. Delete one to add another.",
    "storage": "That does not fit in your {mb:,.0f} MB. Delete a paper or an audiobook first.",
    "questions": "You have asked today's {limit:,.0f} questions. More come at midnight UTC.",
    "cleaned": "You have used this month's allowance for cleaning and translating.",
    "spoken": "You have used this month's allowance for the Sarvam voices.",
    "rupees": "You have used this month's allowance on this server's keys.",
    "ceiling": "This server has used this month's allowance on its keys.",
}
_LASTING_RETRY_SECONDS = 3600
"""Waiting frees neither papers nor storage, but a refusal must still say when to try again."""


class OverQuotaError(EarmarkError):
    def __init__(self, message: str, retry_after: float) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Period(NamedTuple):
    name: str
    ends_at: float


def period_of(counted: str, at: float) -> Period:
    """Questions are counted by the day, and all else by the month, in UTC."""
    day = datetime.fromtimestamp(at, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    if counted == "questions":
        return Period(f"{day:%Y-%m-%d}", (day + timedelta(days=1)).timestamp())
    next_month = (day.replace(day=28) + timedelta(days=4)).replace(day=1)
    return Period(f"{day:%Y-%m}", next_month.timestamp())


def renews_at(quota: Quota) -> float | None:
    return None if quota in ("papers", "storage") else period_of(quota, time.time()).ends_at


def limit(settings: Settings, quota: Quota) -> float:
    if quota == "ceiling" and settings.ceiling_rupees is not None:
        return settings.ceiling_rupees
    if settings.accounts == "off":
        return math.inf
    return {
        "papers": settings.quota_papers,
        "storage": settings.quota_storage_mb << 20,
        "questions": settings.quota_questions,
        "cleaned": settings.quota_cleaned,
        "spoken": settings.quota_spoken,
        "rupees": settings.quota_rupees,
        "ceiling": HOSTED_CEILING_RUPEES,
    }[quota]


def used(db: Session, owner_id: str, quota: Quota) -> float:
    period = period_of(quota, time.time()).name
    owned = PaperRow.owner_id == owner_id
    metered = (UsageRow.owner_id == owner_id) & (UsageRow.period == period)
    match quota:
        case "papers":
            return db.scalar(select(func.count()).where(owned)) or 0
        case "storage":
            files = select(func.sum(PaperRow.size)).where(owned)
            books = select(func.sum(ExportRow.size)).join(PaperRow)
            books = books.where(owned, ExportRow.status != "failed")
            return int(db.scalar(files) or 0) + int(db.scalar(books) or 0)
        case "rupees":
            return db.scalar(select(func.sum(UsageRow.rupees)).where(metered)) or 0
        case "ceiling":
            return db.scalar(select(SpendingRow.rupees).filter_by(period=period)) or 0
        case _:
            return db.scalar(select(UsageRow.amount).where(metered, UsageRow.meter == quota)) or 0


def left(db: Session, settings: Settings, owner_id: str, quota: Quota) -> float:
    bound = limit(settings, quota)
    return bound if bound == math.inf else bound - used(db, owner_id, quota)


def require(db: Session, settings: Settings, owner_id: str, quota: Quota, more: float = 0) -> None:
    """Raises `OverQuotaError` unless what is used, and `more`, is within the quota."""
    if left(db, settings, owner_id, quota) < more:
        bound, renews = limit(settings, quota), renews_at(quota)
        raise OverQuotaError(
            _SPENT[quota].format(limit=bound, mb=bound / 2**20),
            renews - time.time() if renews else _LASTING_RETRY_SECONDS,
        )


def require_room(tx: Transaction, owner_id: str, size: int) -> None:
    """Call it before the row's `size` is set, in the same transaction."""
    take_turn(tx, owner_id)
    require(tx, tx.settings, owner_id, "storage", size)


def take_turn(tx: Transaction, owner_id: str) -> UserRow | None:
    """One owner's transactions take turns from here on, so that each sees those before it."""
    return tx.get(UserRow, owner_id, with_for_update={"key_share": True})
