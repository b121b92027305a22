"""The account's state, its own keys and its providers. These work with accounts off too."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException
from sqlalchemy import delete
from sqlalchemy.orm import Session

from earmark import access, keys, quotas
from earmark.access import Providers
from earmark.settings import KeyVendorName, Settings, TextProviderName
from earmark.store.tables import KeyRow, UserRow
from earmark_gateway.accounts.allowances import allowances, notices
from earmark_gateway.accounts.identity import InPerson, Owner
from earmark_gateway.accounts.schemas import (
    Account,
    NewKey,
    ProviderChoice,
    ProviderOption,
    StoredKey,
)
from earmark_gateway.errors import found
from earmark_gateway.state import RuntimeDep

router = APIRouter(prefix="/api/account", tags=["accounts"])


@router.get("")
def account(owner: Owner, runtime: RuntimeDep) -> Account:
    with runtime.db.read() as db:
        return _account(db, runtime.settings, owner)


@router.put("/keys/{vendor}")
def save_key(vendor: KeyVendorName, body: NewKey, caller: InPerson, runtime: RuntimeDep) -> Account:
    """From now on it pays for all of this listener's calls to the vendor."""
    settings, owner = runtime.settings, caller.owner_id
    if not keys.can_keep(settings):
        raise HTTPException(409, "Keys cannot be kept until the operator sets EARMARK_SECRET.")
    sealed = keys.seal(settings, owner, vendor, body.key)
    with runtime.db.write() as tx:
        found(quotas.take_turn(tx, owner), "account")
        tx.merge(KeyRow(owner_id=owner, vendor=vendor, sealed=sealed))
        tx.flush()
        return _account(tx, settings, owner)


@router.delete("/keys/{vendor}")
def remove_key(vendor: KeyVendorName, caller: InPerson, runtime: RuntimeDep) -> Account:
    with runtime.db.write() as tx:
        tx.execute(delete(KeyRow).filter_by(owner_id=caller.owner_id, vendor=vendor))
        return _account(tx, runtime.settings, caller.owner_id)


@router.patch("/providers")
def choose_providers(body: ProviderChoice, caller: InPerson, runtime: RuntimeDep) -> Account:
    """A field that is left out stays as it is."""
    with runtime.db.write() as tx:
        user = found(quotas.take_turn(tx, caller.owner_id), "account")
        mine = access.providers(tx, runtime.settings, user.id)
        options: dict[str, Sequence[str]] = {
            "text_provider": mine.text_options,
            "speech_provider": mine.speech_options,
        }
        for field, name in body.model_dump(exclude_unset=True).items():
            if name and name not in options[field]:
                raise HTTPException(409, f"There is no key for {name} here.")
            setattr(user, field, name)
        tx.flush()
        return _account(tx, runtime.settings, user.id)


def _account(db: Session, settings: Settings, owner: str) -> Account:
    user = found(db.get(UserRow, owner), "account")
    mine = access.providers(db, settings, owner)
    return Account(
        id=user.id,
        email=user.email,
        accounts=settings.accounts,
        can_keep_keys=keys.can_keep(settings),
        keys=[
            StoredKey(vendor=vendor, readable=bool(keys.unseal(settings, owner, vendor, sealed)))
            for vendor, sealed in mine.sealed_keys.items()
        ],
        text_provider=mine.text,
        speech_provider=mine.speech,
        text_options=_options(mine, mine.text_options),
        speech_options=_options(mine, mine.speech_options),
        allowances=allowances(db, mine),
        notices=notices(db, mine),
    )


def _options(mine: Providers, names: Sequence[TextProviderName]) -> list[ProviderOption]:
    return [
        ProviderOption(name=name, paid_by="nobody")
        if name == "local"
        else ProviderOption(
            name=name, paid_by="operator" if mine.operator_pays(name) else "listener"
        )
        for name in names
    ]
