"""Files, in a folder or in S3. All of a paper's are under its id, so they go together."""

import os
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

from obstore.store import LocalStore, ObjectStore, S3Store
from pydantic import SecretStr

from earmark.errors import EarmarkError
from earmark.settings import FromEnvironment, Settings, load


class S3Settings(FromEnvironment):
    s3_access_key_id: str
    s3_secret_access_key: SecretStr
    s3_region: str = "us-east-1"
    s3_endpoint: str | None = None


def source(paper_id: str) -> str:
    return f"{paper_id}/source"


def scanned_page(paper_id: str, page: int) -> str:
    return f"{paper_id}/scans/{page}.json"


def page_image(paper_id: str, page: int) -> str:
    return f"{paper_id}/pages/{page}.webp"


def clip(paper_id: str, key: str) -> str:
    return f"{paper_id}/clips/{key}.mp3"


def recording(paper_id: str, question_id: str) -> str:
    return f"{paper_id}/recordings/{question_id}"


def export(paper_id: str, export_id: str) -> str:
    return f"{paper_id}/exports/{export_id}"


class Blobs:
    """A blob appears whole or not at all. Reading a missing one raises `FileNotFoundError`."""

    def __init__(self, settings: Settings) -> None:
        self.store = _open(settings.blob_url or (settings.private_folder() / "blobs").as_uri())

    def put(self, name: str, content: bytes | Path | BinaryIO) -> None:
        """On disk when this returns, but for a recording, which is wanted for only a moment."""
        self.store.put(name, content)
        if isinstance(self.store, LocalStore) and "/recordings/" not in name:
            # Its paper may have been deleted meanwhile.
            with suppress(FileNotFoundError):
                for path in (Path(name), *Path(name).parents):
                    force_to_disk(f"{self.store.prefix}/{path}")

    def get(self, name: str) -> bytes:
        return bytes(self.store.get(name).bytes())

    def size(self, name: str) -> int | None:
        try:
            return self.store.head(name)["size"]
        except FileNotFoundError:
            return None

    def delete(self, *names: str) -> None:
        for name in names:
            with suppress(FileNotFoundError):
                self.store.delete(name)

    def delete_paper(self, paper_id: str) -> None:
        if not paper_id.isalnum():
            raise ValueError("Not a paper's id")
        if isinstance(self.store, LocalStore):
            # A listing hides the part-written file that a killed process leaves.
            shutil.rmtree(f"{self.store.prefix}/{paper_id}", ignore_errors=True)
        else:
            self.store.delete([blob["path"] for blob in self.store.list(paper_id).collect()])

    def paper_ids(self) -> list[str]:
        """Of every paper that has files."""
        return list(self.store.list_with_delimiter()["common_prefixes"])


def force_to_disk(path: str) -> None:
    """A file's content, or the names in a folder."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _open(url: str) -> ObjectStore:
    parts = urlsplit(url)
    if parts.scheme == "file" and not parts.netloc:
        return LocalStore(unquote(parts.path), mkdir=True, automatic_cleanup=True)
    if parts.scheme != "s3" or not parts.netloc:
        raise EarmarkError("EARMARK_BLOB_URL must look like s3://bucket/prefix or file:///folder.")
    s3 = load(S3Settings)
    endpoint: dict[str, Any] = {"endpoint": s3.s3_endpoint} if s3.s3_endpoint else {}
    return S3Store.from_url(
        url,
        access_key_id=s3.s3_access_key_id,
        secret_access_key=s3.s3_secret_access_key.get_secret_value(),
        region=s3.s3_region,
        client_options={"allow_http": True},
        # The library's own three minutes would leave requests hanging.
        retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=10)},
        **endpoint,
    )
