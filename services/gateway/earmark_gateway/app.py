"""The application: every feature's routes, the page, and the loops that run beside them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from earmark.bus import redis_url
from earmark.runtime import Runtime
from earmark_gateway import choices, health
from earmark_gateway.audio import routes as audio
from earmark_gateway.errors import Refusal, explain_errors
from earmark_gateway.exports import routes as exports
from earmark_gateway.news import News
from earmark_gateway.notes import routes as notes
from earmark_gateway.papers import routes as papers
from earmark_gateway.questions import routes as questions
from earmark_gateway.security import SameSiteOnly
from earmark_gateway.state import Gateway
from earmark_gateway.upkeep import keep_up

_WEB = Path(__file__).with_name("web")


def create_app(runtime: Runtime) -> FastAPI:
    gateway = Gateway(runtime, News(redis_url(runtime.settings)))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        loops = asyncio.gather(gateway.news.listen_forever(), keep_up(runtime))
        yield
        loops.cancel()
        await asyncio.gather(loops, return_exceptions=True)

    app = FastAPI(
        title="Earmark",
        version=version("earmark"),
        lifespan=lifespan,
        # Both viewers load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        max_body_size=64 * 1024,
        responses={"4XX": {"model": Refusal}},
        # FastAPI's own logs would repeat what a request held.
        telemetry={"logs": False, "operation_spans": False, "auto_configure": False},
    )
    app.state.gateway = gateway
    for feature in (audio, questions, papers, notes, exports, choices, health):
        app.include_router(feature.router)
    app.add_api_route("/", lambda: FileResponse(_WEB / "index.html"), include_in_schema=False)
    app.mount("/web", StaticFiles(directory=_WEB))
    explain_errors(app)
    app.add_middleware(SameSiteOnly, public_url=runtime.settings.public_url)
    return app
