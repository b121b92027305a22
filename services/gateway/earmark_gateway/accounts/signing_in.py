"""The routes that take a password."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import delete

from earmark import quotas
from earmark.runtime import Runtime
from earmark.store.database import Transaction
from earmark.store.tables import TokenRow, UserRow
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


@router.post("/accounts", status_code=201)
async def sign_up(
    body: SignUp, response: Response, runtime: RuntimeDep, throttle: ThrottleDep
) -> Identity:
    """Sets the session cookie."""

    def create(password_hash: str) -> Identity:
        with runtime.db.write() as tx:
            if runtime.settings.accounts == "invite":
                _redeem_invite(tx, body.invite)
            if not (user := users.create(tx, body.email, password_hash)):
                raise HTTPException(409, "That email address has an account. Sign in instead.")
            return _start_session(tx, user, response)

    await run_in_threadpool(throttle.admit_new_password)
    return await run_in_threadpool(create, await passwords.hashed(body.password))


@router.post("/sessions", status_code=201)
async def sign_in(
    body: SignIn, response: Response, runtime: RuntimeDep, throttle: ThrottleDep
) -> Identity:
    """Sets the session cookie. An unknown address is answered just as a wrong password is."""

    def find() -> UserRow | None:
        with runtime.db.read() as db:
            return users.find(db, body.email)

    def start(checked: UserRow) -> Identity:
        with runtime.db.write() as tx:
            return _start_session(tx, _unchanged(tx, checked), response)

    user = await run_in_threadpool(find)
    if not await _is_right(throttle, body.email, body.password, user) or not user:
        raise HTTPException(401, _WRONG)
    return await run_in_threadpool(start, user)


@router.delete("/sessions", status_code=204)
def sign_out(caller: InPerson, response: Response, runtime: RuntimeDep) -> None:
    with runtime.db.write() as tx:
        tx.execute(delete(TokenRow).filter_by(id=caller.token_id))
    clear_session(response, runtime.settings)


@router.post("/password-resets")
async def reset_password(
    body: Reset, response: Response, runtime: RuntimeDep, throttle: ThrottleDep
) -> Identity:
    """With the token in an operator's reset link. Ends every session and API token."""

    def reset(password_hash: str) -> Identity:
        with runtime.db.write() as tx:
            link = tokens.redeem(tx, "reset", body.token)
            if not (user := link and quotas.take_turn(tx, link.owner_id or "")):
                raise HTTPException(403, "That link is used or has expired. Ask for another.")
            users.set_password(tx, user, password_hash)
            tokens.revoke(tx, user.id, "api")
            return _start_session(tx, user, response)

    await run_in_threadpool(throttle.admit_new_password)
    return await run_in_threadpool(reset, await passwords.hashed(body.password))


@router.put("/account/password", status_code=204)
async def change_password(
    body: PasswordChange,
    caller: InPerson,
    response: Response,
    runtime: RuntimeDep,
    throttle: ThrottleDep,
) -> None:
    """Ends every session, and starts a new one for this browser."""

    def change(checked: UserRow, password_hash: str) -> None:
        with runtime.db.write() as tx:
            user = _unchanged(tx, checked)
            users.set_password(tx, user, password_hash)
            _start_session(tx, user, response)

    user = await _confirm(runtime, throttle, caller.owner_id, body.password)
    await run_in_threadpool(change, user, await passwords.hashed(body.new_password))


@router.delete("/account", status_code=204)
async def delete_account(
    body: Confirmation,
    caller: InPerson,
    response: Response,
    runtime: RuntimeDep,
    throttle: ThrottleDep,
) -> None:
    """With all its papers, audio, history, keys and tokens."""
    user = await _confirm(runtime, throttle, caller.owner_id, body.password)
    await run_in_threadpool(users.remove, runtime, user.id)
    clear_session(response, runtime.settings)


def _redeem_invite(tx: Transaction, invite: str) -> None:
    if not invite:
        raise HTTPException(403, "Signing up here needs an invite link.")
    if not tokens.redeem(tx, "invite", invite):
        raise HTTPException(403, "That invite is used or has expired. Ask for another.")


def _start_session(tx: Transaction, user: UserRow, response: Response) -> Identity:
    set_session(response, tx.settings, tokens.issue(tx, "session", user.id).secret)
    return Identity(id=user.id, email=user.email)


def _unchanged(tx: Transaction, checked: UserRow) -> UserRow:
    """A password takes a while to check, and must not outlive a reset that lands meanwhile."""
    user = quotas.take_turn(tx, checked.id)
    if user is None or user.password_hash != checked.password_hash:
        raise HTTPException(401, _WRONG)
    return user


async def _confirm(runtime: Runtime, throttle: Throttle, owner_id: str, password: str) -> UserRow:
    def find() -> UserRow:
        with runtime.db.read() as db:
            return found(db.get(UserRow, owner_id), "account")

    user = await run_in_threadpool(find)
    if not await _is_right(throttle, user.email or "", password, user):
        raise HTTPException(403, "That is not your current password.")
    return user


async def _is_right(throttle: Throttle, email: str, password: str, user: UserRow | None) -> bool:
    await run_in_threadpool(throttle.admit_try, email)
    right = await passwords.matches(password, user.password_hash if user else None)
    await run_in_threadpool(throttle.settle_try, email, right=right)
    return right
