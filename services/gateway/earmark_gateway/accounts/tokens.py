"""Sessions, API tokens, invites and resets: random secrets, of which only a hash is stored."""

import hashlib
import secrets
import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, select, update
from sqlalchemy.orm import Session

from earmark.runtime import Runtime
from earmark.store.database import Transaction
from earmark.store.tables import TokenKind, TokenRow, new_id

_DAY = 24 * 3600
LIFETIMES: dict[TokenKind, float] = {"session": 30 * _DAY, "invite": 7 * _DAY, "reset": _DAY}
"""A session's is counted from its last use. An API token lasts until it is revoked."""
_FRESH_SECONDS = 3600
_HOLDER = select(TokenRow.id, TokenRow.owner_id, TokenRow.used_at, TokenRow.expires_at).where(
    TokenRow.digest == bindparam("digest"), TokenRow.kind == bindparam("kind")
)


class Issued(NamedTuple):
    row: TokenRow
    secret: str


class Holder(NamedTuple):
    owner_id: str
    token_id: str
    kind: TokenKind


def issue(tx: Transaction, kind: TokenKind, owner_id: str | None, name: str = "") -> Issued:
    tx.execute(delete(TokenRow).filter_by(owner_id=owner_id).where(_has_expired()))
    # The prefix lets people and secret scanners tell what a stray one is.
    secret = f"earmark_{kind}_{secrets.token_urlsafe(32)}"
    row = TokenRow(id=new_id(), digest=_digest(secret), kind=kind, owner_id=owner_id, name=name)
    row.expires_at = _expiry(kind)
    row.used_at = time.time() if kind == "session" else None
    tx.add(row)
    return Issued(row, secret)


def holder(runtime: Runtime, kind: TokenKind, secret: str) -> Holder | None:
    """Every request comes through here: one look-up in an index, and one write an hour."""
    with runtime.db.engine.connect() as connection:
        token = connection.execute(_HOLDER, {"digest": _digest(secret), "kind": kind}).first()
    now = time.time()
    if token is None or (token.expires_at or now) < now:
        return None
    if (token.used_at or 0) < now - _FRESH_SECONDS:
        with runtime.db.write() as tx:
            used = update(TokenRow).filter_by(id=token.id)
            tx.execute(used.values(used_at=now, expires_at=_expiry(kind)))
    return Holder(token.owner_id, token.id, kind)


def is_live(db: Session, kind: TokenKind, secret: str) -> bool:
    return db.scalar(select(TokenRow.id).where(_live(kind, secret))) is not None


def redeem(tx: Transaction, kind: TokenKind, secret: str) -> TokenRow | None:
    """Use up an invite or a reset. Of two who race for it, one gets it."""
    return tx.scalar(delete(TokenRow).where(_live(kind, secret)).returning(TokenRow))


def revoke(tx: Transaction, owner_id: str, *kinds: TokenKind) -> None:
    tx.execute(delete(TokenRow).filter_by(owner_id=owner_id).where(TokenRow.kind.in_(kinds)))


def _live(kind: TokenKind, secret: str) -> ColumnElement[bool]:
    return (TokenRow.digest == _digest(secret)) & (TokenRow.kind == kind) & ~_has_expired()


def _has_expired() -> ColumnElement[bool]:
    return TokenRow.expires_at < time.time()


def _expiry(kind: TokenKind) -> float | None:
    return time.time() + LIFETIMES[kind] if kind in LIFETIMES else None


def _digest(secret: str) -> str:
    """The secret has 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
