"""The owner of a request, known by an API token or by the session cookie."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from earmark.settings import Settings
from earmark.store.tables import LOCAL_OWNER, TokenKind
from earmark_gateway.accounts import tokens
from earmark_gateway.accounts.tokens import Holder
from earmark_gateway.state import RuntimeDep

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. It is the session's row that expires."""
_LOCAL = Holder(LOCAL_OWNER, "", "session")
_BEARER = HTTPBearer(scheme_name="token", description="An API token.", auto_error=False)


def set_session(response: Response, settings: Settings, secret: str) -> None:
    response.set_cookie(value=secret, max_age=_COOKIE_SECONDS, **_cookie(settings))


def clear_session(response: Response, settings: Settings) -> None:
    response.delete_cookie(**_cookie(settings))
    # Audio and page images are cached for a year, and the next person may use the same browser.
    response.headers["Clear-Site-Data"] = '"cache"'


def _cookie(settings: Settings) -> dict[str, Any]:
    secure = (settings.public_url or "").lower().startswith("https:")
    # The prefix stops a site on a neighbouring subdomain from planting a session of its own.
    name = "__Host-earmark_session" if secure else "earmark_session"
    return {"key": name, "secure": secure, "httponly": True, "samesite": "lax"}


async def _caller(
    request: Request,
    runtime: RuntimeDep,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> Holder:
    settings = runtime.settings
    if settings.accounts == "off":
        return _LOCAL
    kind: TokenKind = "api" if bearer else "session"
    secret = bearer.credentials if bearer else request.cookies.get(_cookie(settings)["key"])
    if secret and (holder := await run_in_threadpool(tokens.holder, runtime, kind, secret)):
        return holder
    detail = "That API token is not valid." if bearer else "Sign in first."
    raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


async def _owner(caller: Annotated[Holder, Depends(_caller)]) -> str:
    return caller.owner_id


async def _in_person(caller: Annotated[Holder, Depends(_caller)]) -> Holder:
    if caller.kind != "session":
        raise HTTPException(403, "An API token cannot manage the account. Sign in to do that.")
    return caller


async def _require_accounts(runtime: RuntimeDep) -> None:
    if runtime.settings.accounts == "off":
        raise HTTPException(404, "Accounts are off here. EARMARK_ACCOUNTS turns them on.")


Owner = Annotated[str, Depends(_owner)]
InPerson = Annotated[Holder, Depends(_in_person)]
"""By a session, so that a leaked API token can do nothing that outlasts its revocation."""
WITH_ACCOUNTS = Depends(_require_accounts)
