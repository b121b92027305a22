"""The routes that take a password."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import delete

from earmark import quotas
from earmark.runtime import Runtime
from earmark.store.database import Transaction
from earmark.store.tables import TokenKind, TokenRow, UserRow
from earmark_gateway.accounts import passwords, tokens, users
from earmark_gateway.accounts.identity import WITH_ACCOUNTS, InPerson, clear_session, set_session
from earmark_gateway.accounts.schemas import (
    Confirmation,
    Identity,
    PasswordChange,
    Reset,
    SignIn,
    SignUp,
)
from earmark_gateway.accounts.throttle import Throttle, ThrottleDep
from earmark_gateway.errors import found
from earmark_gateway.state import RuntimeDep

router = APIRouter(prefix="/api", tags=["accounts"], dependencies=[WITH_ACCOUNTS])

_WRONG = "That email address and password do not match."
_STALE_LINK = "That link is used or has expired. Ask for another."


@router.post("/accounts", status_code=201)
@passwords.in_turn
def sign_up(
    body: SignUp, response: Response, runtime: RuntimeDep, throttle: ThrottleDep
) -> Identity:
    """Sets the session cookie."""
    by_invite = runtime.settings.accounts == "invite"
    if not by_invite:
        throttle.admit_sign_up()
    elif not body.invite:
        raise HTTPException(403, "Signing up here needs an invite link.")
    else:
        _require_link(runtime, "invite", body.invite)
    password_hash = passwords.hashed(body.password)
    with runtime.db.write() as tx:
        if by_invite and not tokens.redeem(tx, "invite", body.invite):
            raise HTTPException(403, _STALE_LINK)
        if not (user := users.create(tx, body.email, password_hash)):
            raise HTTPException(409, "That email address has an account. Sign in instead.")
        return _start_session(tx, user, response)


@router.post("/sessions", status_code=201)
@passwords.in_turn
def sign_in(
    body: SignIn, response: Response, runtime: RuntimeDep, throttle: ThrottleDep
) -> Identity:
    """Sets the session cookie. An unknown address is answered just as a wrong password is."""
    with runtime.db.read() as db:
        user = users.find(db, body.email)
    if not _is_right(throttle, body.email, body.password, user) or not user:
        raise HTTPException(401, _WRONG)
    with runtime.db.write() as tx:
        return _start_session(tx, _unchanged(tx, user), response)


@router.delete("/sessions", status_code=204)
def sign_out(caller: InPerson, response: Response, runtime: RuntimeDep) -> None:
    with runtime.db.write() as tx:
        tx.execute(delete(TokenRow).filter_by(id=caller.token_id))
    clear_session(response, runtime.settings)


@router.post("/password-resets")
@passwords.in_turn
def reset_password(body: Reset, response: Response, runtime: RuntimeDep) -> Identity:
    """With the token in an operator's reset link. Ends every session and API token."""
    _require_link(runtime, "reset", body.token)
    password_hash = passwords.hashed(body.password)
    with runtime.db.write() as tx:
        link = tokens.redeem(tx, "reset", body.token)
        if not (user := link and quotas.take_turn(tx, link.owner_id or "")):
            raise HTTPException(403, _STALE_LINK)
        users.set_password(tx, user, password_hash)
        tokens.revoke(tx, user.id, "api")
        return _start_session(tx, user, response)


@router.put("/account/password", status_code=204)
@passwords.in_turn
def change_password(
    body: PasswordChange,
    caller: InPerson,
    response: Response,
    runtime: RuntimeDep,
    throttle: ThrottleDep,
) -> None:
    """Ends every session, and starts a new one for this browser."""
    checked = _confirm(runtime, throttle, caller.owner_id, body.password)
    password_hash = passwords.hashed(body.new_password)
    with runtime.db.write() as tx:
        user = _unchanged(tx, checked)
        users.set_password(tx, user, password_hash)
        _start_session(tx, user, response)


@router.delete("/account", status_code=204)
async def delete_account(
    body: Confirmation,
    caller: InPerson,
    response: Response,
    runtime: RuntimeDep,
    throttle: ThrottleDep,
) -> None:
    """With all its papers, audio, history, keys and tokens."""
    user = await passwords.in_turn(_confirm)(runtime, throttle, caller.owner_id, body.password)
    # A large library takes a while to delete, and nobody should wait for that to sign in.
    await run_in_threadpool(users.remove, runtime, user.id)
    clear_session(response, runtime.settings)


def _require_link(runtime: Runtime, kind: TokenKind, secret: str) -> None:
    """Asked before a password is hashed, so a made-up link costs nothing and needs no throttle."""
    with runtime.db.read() as db:
        if not tokens.is_live(db, kind, secret):
            raise HTTPException(403, _STALE_LINK)


def _start_session(tx: Transaction, user: UserRow, response: Response) -> Identity:
    set_session(response, tx.settings, tokens.issue(tx, "session", user.id).secret)
    return Identity(id=user.id, email=user.email)


def _unchanged(tx: Transaction, checked: UserRow) -> UserRow:
    """A password takes a while to check, and must not outlive a reset that lands meanwhile."""
    user = quotas.take_turn(tx, checked.id)
    if user is None or user.password_hash != checked.password_hash:
        raise HTTPException(401, _WRONG)
    return user


def _confirm(runtime: Runtime, throttle: Throttle, owner_id: str, password: str) -> UserRow:
    with runtime.db.read() as db:
        user = found(db.get(UserRow, owner_id), "account")
    if not _is_right(throttle, user.email or "", password, user):
        raise HTTPException(403, "That is not your current password.")
    return user


def _is_right(throttle: Throttle, email: str, password: str, user: UserRow | None) -> bool:
    stored = user.password_hash if user else None
    # Guesses at an old password, or at a namesake on a shared Redis, do not count against this one.
    target = f"{email} {stored}"
    throttle.admit_try(target)
    right = passwords.matches(password, stored)
    throttle.settle_try(target, right=right)
    return right
