"""The application: every feature's routes, the page, and the loops that run beside them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from earmark import keys, telemetry
from earmark.bus import redis_url
from earmark.runtime import Runtime
from earmark_gateway import choices, health, metrics
from earmark_gateway.accounts import api_tokens, signing_in
from earmark_gateway.accounts import routes as account
from earmark_gateway.audio import routes as audio
from earmark_gateway.errors import Refusal, explain_errors
from earmark_gateway.exports import routes as exports
from earmark_gateway.news import News
from earmark_gateway.notes import routes as notes
from earmark_gateway.papers import routes as papers
from earmark_gateway.questions import routes as questions
from earmark_gateway.security import SameSiteOnly
from earmark_gateway.state import Gateway, RuntimeDep
from earmark_gateway.too_large import NameTheLimit
from earmark_gateway.upkeep import keep_up

log = logging.getLogger(__name__)

_WEB = Path(__file__).with_name("web")
_POLLED = ("/healthz", "/readyz", "/metrics")


def create_app(runtime: Runtime) -> FastAPI:
    gateway = Gateway(runtime, News(redis_url(runtime.settings)))
    if not keys.can_keep(runtime.settings):
        log.warning("Listeners cannot store their own keys until EARMARK_SECRET is set")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        loops = asyncio.gather(gateway.news.listen_forever(), keep_up(runtime))
        yield
        loops.cancel()
        await asyncio.gather(loops, return_exceptions=True)
        # uvicorn raises SIGTERM again as it ends, so nothing runs at exit.
        telemetry.flush()

    app = FastAPI(
        title="Earmark",
        version=version("earmark"),
        lifespan=lifespan,
        # Both viewers load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refusal}},
        # FastAPI's own logs would repeat what a request held.
        telemetry={
            "logs": False,
            "operation_spans": False,
            "auto_configure": False,
            "exclude": lambda scope: scope["path"] in _POLLED,
        },
    )
    app.state.gateway = gateway
    listening = (audio, questions, papers, notes, exports, choices)
    for feature in (*listening, signing_in, account, api_tokens, health, metrics):
        app.include_router(feature.router)
    app.add_api_route("/", lambda: FileResponse(_WEB / "index.html"), include_in_schema=False)
    app.add_api_route("/account", _account_page, include_in_schema=False)
    app.mount("/web", StaticFiles(directory=_WEB))
    explain_errors(app)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=64 * 1024)
    app.add_middleware(NameTheLimit)
    app.add_middleware(SameSiteOnly, public_url=runtime.settings.public_url)
    return app


def _account_page(runtime: RuntimeDep) -> HTMLResponse:
    """Before sign-in the page can ask the API nothing, and must know whether to offer sign-up."""
    page = (_WEB / "account.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("{accounts}", runtime.settings.accounts))
