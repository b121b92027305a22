"""The owner of a request."""

from typing import Annotated

from fastapi import Depends

from earmark.store.tables import LOCAL_OWNER


async def _owner() -> str:
    return LOCAL_OWNER


Owner = Annotated[str, Depends(_owner)]
