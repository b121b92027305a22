"""Redis carries tasks and news. Both are already in the database, so a loss only delays them."""

import hashlib
import logging
import os
import time
from collections.abc import Sequence
from typing import Any

from celery import Celery
from kombu.exceptions import OperationalError
from redis import BlockingConnectionPool, Redis, RedisError

from earmark import telemetry
from earmark.errors import EarmarkError
from earmark.messages import QUEUES, Queue
from earmark.settings import Settings

log = logging.getLogger(__name__)

PRIORITIES = range(10)
"""0 goes first."""
TASK_SECONDS = 600
"""No task may take longer: Celery delivers it again soon after."""

ENDED = "earmark:ended"
"""The topic whose payload is the id of a question that has just ended."""
GATEWAY_TOPICS = "earmark:news:*"

_SEPARATOR = ":"
_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 2, "socket_timeout": 5}


def question_topic(question_id: str) -> str:
    return f"earmark:news:question:{question_id}"


def paper_topic(paper_id: str) -> str:
    return f"earmark:news:paper:{paper_id}"


def job_topic(job_id: str) -> str:
    return f"earmark:news:job:{job_id}"


def redis_url(settings: Settings) -> str:
    if not settings.redis_url:
        raise EarmarkError("Set EARMARK_REDIS_URL, or use `earmark serve`, which starts a Redis.")
    return settings.redis_url


def celery_app(settings: Settings) -> Celery:
    app = Celery("earmark", fixups=[])
    app.conf.update(
        broker_url=redis_url(settings).replace("unix://", "redis+socket://", 1),
        broker_channel_error_retry=True,  # As from a Redis whose disk is full.
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={
            **_TIMEOUTS,
            "max_retries": 0,  # Binds senders only: a request must not wait for Redis.
            "priority_steps": list(PRIORITIES),
            "sep": _SEPARATOR,
            "visibility_timeout": TASK_SECONDS + 60,
        },
        task_acks_late=True,
        task_ignore_result=True,
        task_publish_retry_policy={"max_retries": 1, "interval_start": 0},
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    return app


class Bus:
    def __init__(self, settings: Settings, database_name: str) -> None:
        pool = BlockingConnectionPool.from_url(redis_url(settings), **_TIMEOUTS)
        self.redis = Redis(connection_pool=pool)
        self.celery = celery_app(settings)
        self._mark = hashlib.sha256(os.fsencode(database_name)).hexdigest()[:8]

    def own(self, queue: str) -> str:
        """The queue's name in Redis, which another Earmark's database may be using too."""
        return f"{queue}.{self._mark}"

    def deliver(
        self,
        news: Sequence[tuple[str, str]],
        tasks: Sequence[tuple[str, dict[str, Any], str, int]],
    ) -> None:
        try:
            for name, payload, queue, priority in tasks:
                with telemetry.continued(payload):
                    self.celery.send_task(
                        name, kwargs=payload, queue=self.own(queue), priority=priority
                    )
            for topic, text in news:
                self.redis.publish(topic, text)
        except (RedisError, OperationalError):
            log.warning("Redis is out of reach; the work will be found in the database")

    def depth(self, queue: str) -> int:
        """How many messages wait in Redis."""
        name = self.own(queue)
        with self.redis.pipeline() as lists:
            for priority in PRIORITIES:
                lists.llen(f"{name}{_SEPARATOR}{priority}" if priority else name)
            return sum(lists.execute())

    def report_alive(self, queue: Queue, worker: str, seconds: float) -> None:
        """The worker counts for so many more seconds."""
        now = time.time()
        with self.redis.pipeline() as workers:
            workers.zadd(self._alive_key(queue), {worker: now + seconds})
            workers.zremrangebyscore(self._alive_key(queue), 0, now)
            workers.execute()

    def workers(self) -> dict[Queue, int]:
        """How many are taking tasks from each queue."""
        with self.redis.pipeline() as counts:
            for queue in QUEUES:
                counts.zcount(self._alive_key(queue), time.time(), "inf")
            return dict(zip(QUEUES, counts.execute(), strict=True))

    def _alive_key(self, queue: Queue) -> str:
        return f"earmark:workers:{self.own(queue)}"
