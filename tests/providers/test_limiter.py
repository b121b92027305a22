from dataclasses import replace
from threading import Event, Timer

import pytest
from pydantic import SecretStr
from redis import Redis

from earmark.providers.base import Message, Prompt
from earmark.providers.connect import connect
from earmark.providers.limiter import ALONE, ANSWER, EXPORT, READING, Limiter
from earmark.providers.network import CancelledError
from earmark.vendors import Vendor, VendorError
from tests.support.vendors import Sarvam

VENDOR = Vendor("sarvam", "http://127.0.0.1:9", SecretStr("secret-key"), "model")


def admitted(url, urgency, vendor=VENDOR, api="speech"):
    """How many of twenty requests go, each from a worker with a connection of its own."""
    for count in range(20):
        try:
            with Redis.from_url(url) as redis:
                Limiter(vendor, api, 8, redis).admit(urgency, Event())
        except VendorError as error:
            assert error.cause == "rate_limited"
            assert 20 < error.retry_after <= 60
            return count
    return 20


def test_each_kind_of_work_leaves_room_for_the_more_urgent(settings):
    turns = [admitted(settings.redis_url, urgency) for urgency in (EXPORT, READING, ANSWER)]
    assert turns == [4, 2, 2]


def test_answers_may_take_the_whole_limit(settings):
    assert [admitted(settings.redis_url, urgency) for urgency in (ANSWER, READING)] == [8, 0]


def test_keys_and_apis_are_limited_apart_and_no_key_is_stored(settings):
    url, other = settings.redis_url, replace(VENDOR, api_key=SecretStr("other-key"))
    assert admitted(url, ANSWER) == admitted(url, ANSWER, other) == 8
    assert admitted(url, ANSWER, api="chat") == 8
    with Redis.from_url(url) as redis:
        assert len(redis.keys()) == 3
        assert redis.keys("*-key*") == []


def test_waiting_for_a_turn_can_be_cancelled(settings):
    admitted(settings.redis_url, ANSWER)
    cancelled = Event()
    Timer(0.1, cancelled.set).start()
    with Redis.from_url(settings.redis_url) as redis, pytest.raises(CancelledError):
        Limiter(VENDOR, "speech", 8, redis).admit(ALONE, cancelled)


def test_requests_go_on_while_redis_is_away(tmp_path):
    assert admitted(f"unix://{tmp_path}/absent.sock", ANSWER) == 20


def test_cleaning_cannot_use_up_a_providers_limit(settings):
    prompt = Prompt("Be brief.", [Message("user", "Why?")], 9)
    with Sarvam() as server, Redis.from_url(settings.redis_url) as redis:

        def call(urgent):
            limited = server.settings(sarvam_rpm=2)
            provider = connect(server.vendor, limited, redis=redis, urgent=urgent)
            return next(provider.stream(prompt, Event()))

        assert call(urgent=False) == "[none]"
        with pytest.raises(VendorError, match="too many requests"):
            call(urgent=False)
        assert call(urgent=True) == "[none]"
        assert len(server.chat.requests) == 2
