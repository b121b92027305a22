"""What every route can reach."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from earmark.runtime import Runtime
from earmark_gateway.news import News


@dataclass(frozen=True)
class Gateway:
    runtime: Runtime
    news: News


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


async def _runtime(request: Request) -> Runtime:
    return (await _gateway(request)).runtime


GatewayDep = Annotated[Gateway, Depends(_gateway)]
RuntimeDep = Annotated[Runtime, Depends(_runtime)]
