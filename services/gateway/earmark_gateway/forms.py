"""Multipart bodies, which are read only once the request is known to be allowed."""

from typing import Any

from fastapi import HTTPException
from starlette.datastructures import FormData, UploadFile


def file_part(form: FormData, name: str) -> UploadFile:
    part = form.get(name)
    if not isinstance(part, UploadFile):
        raise HTTPException(422, f"Send a file as the multipart field '{name}'.")
    return part


def multipart_schema(file_field: str, others: dict[str, Any] | None = None) -> dict[str, Any]:
    properties = {file_field: {"type": "string", "format": "binary"}, **(others or {})}
    schema = {"type": "object", "required": [file_field], "properties": properties}
    return {"multipart/form-data": {"schema": schema}}
