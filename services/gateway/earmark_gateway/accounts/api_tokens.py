"""The routes for API tokens."""

from fastapi import APIRouter, HTTPException
from sqlalchemy import delete, func, select

from earmark import quotas
from earmark.store.tables import TokenRow
from earmark_gateway.accounts import tokens
from earmark_gateway.accounts.identity import WITH_ACCOUNTS, InPerson
from earmark_gateway.accounts.schemas import IssuedToken, NewToken, Token, Tokens
from earmark_gateway.errors import found
from earmark_gateway.state import RuntimeDep

router = APIRouter(prefix="/api/account/tokens", tags=["accounts"], dependencies=[WITH_ACCOUNTS])

MAX_TOKENS = 50


@router.get("")
def list_tokens(caller: InPerson, runtime: RuntimeDep) -> Tokens:
    query = select(TokenRow).filter_by(owner_id=caller.owner_id, kind="api")
    with runtime.db.read() as db:
        return Tokens(items=list(map(_described, db.scalars(query.order_by(TokenRow.created_at)))))


@router.post("", status_code=201)
def make_token(body: NewToken, caller: InPerson, runtime: RuntimeDep) -> IssuedToken:
    held = select(func.count(TokenRow.id)).filter_by(owner_id=caller.owner_id, kind="api")
    with runtime.db.write() as tx:
        quotas.take_turn(tx, caller.owner_id)
        # A reset that has just ended this session must not leave a token behind.
        found(tx.get(TokenRow, caller.token_id), "session")
        if tx.execute(held).scalar_one() >= MAX_TOKENS:
            raise HTTPException(409, f"You have {MAX_TOKENS} tokens. Revoke one first.")
        issued = tokens.issue(tx, "api", caller.owner_id, body.name)
    return IssuedToken(**dict(_described(issued.row)), token=issued.secret)


@router.delete("/{token_id}", status_code=204)
def revoke_token(token_id: str, caller: InPerson, runtime: RuntimeDep) -> None:
    revoked = delete(TokenRow).filter_by(id=token_id, owner_id=caller.owner_id, kind="api")
    with runtime.db.write() as tx:
        found(tx.scalar(revoked.returning(TokenRow.id)), "token")


def _described(row: TokenRow) -> Token:
    return Token.model_validate(row, from_attributes=True)
