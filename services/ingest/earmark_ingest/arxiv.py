"""Downloading a paper from arXiv, which allows one connection and one request every 3 seconds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

import httpx
from redis import Redis

from earmark.handlers import Later
from earmark.paper import MAX_BYTES
from earmark_ingest.document import UnreadableError

GAP_SECONDS = 3
_LONGEST_DOWNLOAD = 120
_SILENCE = 20
_MOST_REDIRECTS = 3
_TURN = "earmark:arxiv:turn"


@contextmanager
def turn(redis: Redis) -> Iterator[None]:
    """Raises `Later` while any worker is downloading, or has just finished."""
    if not redis.set(_TURN, 1, nx=True, ex=_LONGEST_DOWNLOAD + _SILENCE):
        raise Later(1)
    try:
        yield
    finally:
        redis.expire(_TURN, GAP_SECONDS)


def download(base_url: str, arxiv_id: str) -> bytes:
    """Raises `httpx.HTTPError` when another try may succeed."""
    deadline = time.monotonic() + _LONGEST_DOWNLOAD
    with httpx.Client(timeout=_SILENCE, headers={"User-Agent": "Earmark"}) as client:
        request = client.build_request("GET", f"{base_url.rstrip('/')}/pdf/{quote(arxiv_id)}")
        for _ in range(_MOST_REDIRECTS):
            with client.stream("GET", request.url) as response:
                following = response.next_request
                if following is None:
                    return _content(response, arxiv_id, deadline)
            if following.url.netloc != request.url.netloc:
                break
            request = following
            time.sleep(GAP_SECONDS)
    raise UnreadableError("arXiv pointed elsewhere for this paper. Download it and add the file.")


def _content(response: httpx.Response, arxiv_id: str, deadline: float) -> bytes:
    if response.status_code == httpx.codes.NOT_FOUND:
        raise UnreadableError(f"arXiv has no PDF with the id {arxiv_id}.")
    response.raise_for_status()
    too_large = UnreadableError(f"This paper is larger than {MAX_BYTES >> 20} MB, the limit.")
    if int(response.headers.get("Content-Length", 0)) > MAX_BYTES:
        raise too_large
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > MAX_BYTES:
            raise too_large
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("The download is too slow")
    if not content.startswith(b"%PDF-"):
        raise UnreadableError(f"arXiv sent no PDF for {arxiv_id}. It may have been withdrawn.")
    return bytes(content)
