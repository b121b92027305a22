"""Counting what each listener uses, and what it costs on the operator's keys."""

import math
import time
from typing import Literal

from sqlalchemy import update
from sqlalchemy.orm import Session

from earmark import prices, quotas
from earmark.errors import EarmarkError
from earmark.providers.base import Usage
from earmark.settings import Settings
from earmark.store.database import Transaction
from earmark.store.tables import SpendingRow, UsageRow, UserRow
from earmark.vendors import Vendor

Meter = Literal["questions", "cleaned", "spoken"]
"""Questions a day; characters a month on the operator's key (not `Vendor.own_key`)."""
Billed = Literal["answered", "transcribed"]
"""Tokens and seconds on the operator's key, which are known only afterwards."""


def charge(tx: Transaction, owner_id: str, meter: Meter, amount: int) -> None:
    """Let `OverQuotaError` leave the transaction, which undoes the charge.

    The rows are locked by being added to before they are compared, so a race cannot pass a limit.
    """
    rupees = cost(tx.settings, meter, amount)
    if not _count(tx, owner_id, meter, amount, rupees):
        raise EarmarkError("The account has been deleted.")
    quotas.require(tx, tx.settings, owner_id, meter)
    if rupees:
        require_money(tx, tx.settings, owner_id, 0)


def refund(
    tx: Transaction, owner_id: str, meter: Meter, amount: int, charged_at: float | None = None
) -> None:
    period = quotas.period_of(meter, charged_at or time.time()).name
    rupees = cost(tx.settings, meter, amount)
    tx.connection().execute(
        update(UsageRow)
        .filter_by(owner_id=owner_id, meter=meter, period=period)
        .where(UsageRow.amount >= amount)
        .values(amount=UsageRow.amount - amount, rupees=UsageRow.rupees - rupees)
    )
    _spend(tx, period, -rupees)


def bill_answer(tx: Transaction, owner_id: str, vendor: Vendor | None, tokens: Usage) -> None:
    """Never refuses: the money is spent. Call it for a stopped answer too."""
    if vendor and not vendor.own_key:
        amount = tokens.input_tokens + tokens.output_tokens
        _count(tx, owner_id, "answered", amount, prices.text(tx.settings, tokens))


def bill_transcription(tx: Transaction, owner_id: str, vendor: Vendor, seconds: float) -> None:
    if not vendor.own_key:
        whole = math.ceil(seconds)
        _count(tx, owner_id, "transcribed", whole, prices.transcription(whole))


def cost(settings: Settings, meter: Meter, amount: int) -> float:
    if meter == "cleaned":
        return prices.cleaning(settings, amount)
    return prices.speech(amount) if meter == "spoken" else 0


def require_money(db: Session, settings: Settings, owner_id: str, rupees: float) -> None:
    quotas.require(db, settings, owner_id, "ceiling", rupees)
    quotas.require(db, settings, owner_id, "rupees", rupees)


def _count(
    tx: Transaction, owner_id: str, meter: Meter | Billed, amount: int, rupees: float
) -> bool:
    """False if the account is gone. What it cost counts towards the ceiling all the same."""
    period = quotas.period_of(meter, time.time()).name
    owner = tx.get(UserRow, owner_id, with_for_update={"read": True, "key_share": True})
    if owner:
        row = tx.insert(UsageRow).values(
            owner_id=owner_id, meter=meter, period=period, amount=amount, rupees=rupees
        )
        more = {"amount": UsageRow.amount + amount, "rupees": UsageRow.rupees + rupees}
        tx.connection().execute(
            row.on_conflict_do_update(index_elements=["owner_id", "meter", "period"], set_=more)
        )
    _spend(tx, period, rupees)
    return owner is not None


def _spend(tx: Transaction, period: str, rupees: float) -> None:
    if rupees:
        row = tx.insert(SpendingRow).values(period=period, rupees=rupees)
        more = {"rupees": SpendingRow.rupees + rupees}
        tx.connection().execute(row.on_conflict_do_update(index_elements=["period"], set_=more))
