"""Who used what in a month, for the operator."""

import math
from collections import Counter, defaultdict

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from earmark import quotas
from earmark.settings import Settings
from earmark.store.tables import SpendingRow, UsageRow, UserRow


class Line(BaseModel):
    """Papers and bytes are today's. From `cleaned` on, only the operator's keys are counted."""

    email: str | None
    papers: int
    bytes: int
    questions: int = 0
    cleaned: int = 0
    spoken: int = 0
    answered: int = 0
    """Tokens."""
    transcribed: int = 0
    """Seconds."""
    rupees: float


class Report(BaseModel):
    month: str
    rupees: float
    ceiling: float | None
    accounts: list[Line]
    """The costliest comes first."""


def report(db: Session, settings: Settings, month: str) -> Report:
    metered = defaultdict(list)
    for row in db.scalars(select(UsageRow).where(UsageRow.period.startswith(month))):
        metered[row.owner_id].append(row)
    users = db.scalars(select(UserRow).order_by(UserRow.email)).all()
    lines = [_line(db, user, metered[user.id]) for user in users]
    shown = [line for line in lines if line.email or line.papers or line.rupees]
    ceiling = quotas.limit(settings, "ceiling")
    return Report(
        month=month,
        rupees=round(db.scalar(select(SpendingRow.rupees).filter_by(period=month)) or 0, 2),
        ceiling=None if ceiling == math.inf else ceiling,
        accounts=sorted(shown, key=lambda line: -line.rupees),
    )


def _line(db: Session, user: UserRow, rows: list[UsageRow]) -> Line:
    amounts: Counter[str] = Counter()
    for row in rows:
        amounts[row.meter] += row.amount
    return Line(
        email=user.email,
        papers=int(quotas.used(db, user.id, "papers")),
        bytes=int(quotas.used(db, user.id, "storage")),
        rupees=round(sum(row.rupees for row in rows), 2),
        **amounts,
    )
