"""Tells each answer in progress when its question was ended from outside."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from redis import RedisError
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from earmark import bus
from earmark.runtime import Runtime
from earmark.store.tables import QuestionRow

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1.0


class Cancels:
    """One subscription serves every thread. The database is asked too, for news that was lost."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._watched: dict[str, threading.Event] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    @contextmanager
    def watching(self, question_id: str) -> Iterator[threading.Event]:
        """The event is set once the question has ended or is deleted."""
        self._watched[question_id] = ended = threading.Event()
        try:
            yield ended
        finally:
            self._watched.pop(question_id, None)

    def _listen(self) -> None:
        while True:
            try:
                self._look()
                self._follow_news()
            except (RedisError, SQLAlchemyError):
                log.debug("Cancels cannot be heard; trying again")
                time.sleep(_LOOK_SECONDS)

    def _follow_news(self) -> None:
        with self._runtime.bus.redis.pubsub(ignore_subscribe_messages=True) as news:
            news.subscribe(bus.ENDED)
            while True:
                until = time.monotonic() + _LOOK_SECONDS
                while (left := until - time.monotonic()) > 0:
                    message = news.get_message(timeout=left)
                    if message and (ended := self._watched.get(message["data"].decode())):
                        ended.set()
                self._look()

    def _look(self) -> None:
        if not (watched := self._watched.copy()):
            return
        query = select(QuestionRow.id).filter_by(outcome=None).where(QuestionRow.id.in_(watched))
        with self._runtime.db.read() as db:
            still_open = set(db.scalars(query))
        for question_id in watched.keys() - still_open:
            watched[question_id].set()
