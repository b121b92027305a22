"""What is left for a listener, as they are shown it."""

import math

from pydantic import BaseModel
from sqlalchemy.orm import Session

from earmark import access, quotas, usage
from earmark.access import Providers
from earmark.paper import Notice
from earmark.quotas import Quota


class Allowance(BaseModel):
    name: Quota
    """`storage` is in bytes, and `cleaned` and `spoken` are in characters."""
    used: float
    limit: float
    left: float
    """Less than `limit - used` if the money would end first, or the rest is too little to use."""
    renews_at: float | None


def allowances(db: Session, mine: Providers) -> list[Allowance]:
    """Only those that bind this listener."""
    if mine.settings.accounts == "off":
        return []
    names: list[Quota] = ["papers", "storage", "questions"]
    if mine.operator_pays(mine.text):
        names.append("cleaned")
    if mine.operator_pays(mine.speech):
        names.append("spoken")
    if mine.operator_pays(mine.text) or mine.operator_pays(mine.speech):
        names.append("rupees")
    return [_allowance(db, mine, name) for name in names]


def notices(db: Session, mine: Providers) -> list[Notice]:
    """What has changed because an allowance has ended."""
    told = []
    if cause := access.why_voice_is_local(db, mine):
        message = f"{cause} Earmark carries on in the local voice."
        told.append(Notice(code="local_voice", message=message))
    if cause := access.why_answers_quote(db, mine):
        told.append(Notice(code="quoting", message=f"{cause} Answers now quote the paper."))
    return told


def _allowance(db: Session, mine: Providers, name: Quota) -> Allowance:
    limit, used = quotas.limit(mine.settings, name), quotas.used(db, mine.owner_id, name)
    return Allowance(
        name=name,
        used=round(used, 2),
        limit=limit,
        left=round(max(min(limit - used, _affordable(db, mine, name)), 0), 2),
        renews_at=quotas.renews_at(name),
    )


def _affordable(db: Session, mine: Providers, name: Quota) -> float:
    """How much of it the money that is left would buy."""
    if name == "spoken" and access.why_voice_is_local(db, mine):
        return 0
    if name != "rupees" and name != "cleaned" and name != "spoken":
        return math.inf
    money = min(
        quotas.left(db, mine.settings, mine.owner_id, "rupees"),
        quotas.left(db, mine.settings, mine.owner_id, "ceiling"),
    )
    if name == "rupees":
        return money
    price = usage.cost(mine.settings, name, 1)
    return money // price if price else math.inf
