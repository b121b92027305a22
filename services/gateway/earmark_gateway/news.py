"""The gateway's one Redis subscription, shared by every waiting request."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from redis import RedisError
from redis.asyncio import Redis

from earmark.bus import GATEWAY_TOPICS

_QUIET_SECONDS = 2


class Inbox(asyncio.Queue[str]):
    async def next(self) -> str:
        """The next payload, or "" after a quiet spell: news gets lost, so look in the database."""
        try:
            async with asyncio.timeout(_QUIET_SECONDS):
                return await self.get()
        except TimeoutError:
            return ""


class News:
    def __init__(self, redis_url: str) -> None:
        self._url = redis_url
        self._inboxes: defaultdict[str, set[Inbox]] = defaultdict(set)

    @contextmanager
    def about(self, topic: str) -> Iterator[Inbox]:
        """Open this before reading the database, and nothing falls between the two."""
        inbox = Inbox()
        self._inboxes[topic].add(inbox)
        try:
            yield inbox
        finally:
            self._inboxes[topic].discard(inbox)
            if not self._inboxes[topic]:
                del self._inboxes[topic]

    async def listen_forever(self) -> None:
        while True:
            try:
                await self._listen()
            except (RedisError, OSError):
                await asyncio.sleep(0.25)

    async def _listen(self) -> None:
        redis = Redis.from_url(self._url, decode_responses=True, health_check_interval=10)
        async with redis, redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.psubscribe(GATEWAY_TOPICS)
            while True:
                if message := await subscription.get_message(timeout=_QUIET_SECONDS):
                    for inbox in self._inboxes.get(message["channel"], ()):
                        inbox.put_nowait(message["data"])
