import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings
from redis import Redis

from earmark.runtime import Runtime
from earmark.settings import Settings
from tests.support.environment import isolate
from tests.support.redis_server import redis_server
from tests.support.stack import Stack
from tests.support.vendors import Sarvam

pytest_plugins = ["tests.support.postgres"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    isolate(os.environ)


@pytest.fixture(scope="session")
def shared():
    """The folder of real papers and labelled data, which is no part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "papers").is_dir():
        pytest.skip("there is no ../shared folder of real papers and data")
    return folder


@pytest.fixture(scope="session")
def redis_url():
    with redis_server() as url:
        yield url


@pytest.fixture
def settings(tmp_path, redis_url):
    """Override it to test with other settings: `settings.model_copy(update=...)`."""
    with Redis.from_url(redis_url) as redis:
        redis.flushall()
    return Settings(data_dir=tmp_path / "data", redis_url=redis_url)


@pytest.fixture
def runtime(settings):
    """A migrated store and an empty Redis, with no worker."""
    runtime = Runtime(settings)
    runtime.db.migrate()
    yield runtime
    runtime.db.engine.dispose()


@pytest.fixture
def sarvam():
    with Sarvam() as server:
        yield server


@pytest.fixture(scope="session")
def keyless(tmp_path_factory):
    """One running system with no key, shared by tests that do it no harm."""
    with Stack(tmp_path_factory.mktemp("keyless")) as stack:
        yield stack
