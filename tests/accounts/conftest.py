import pytest

from tests.accounts.site import Site


@pytest.fixture
def host(runtime):
    """Makes gateways in this process, with no worker, on one store and one Redis."""
    sites = []

    def make(**settings):
        here = {"data_dir": runtime.settings.data_dir, "redis_url": runtime.settings.redis_url}
        sites.append(Site(**{"accounts": "open", **here, **settings}))
        return sites[-1]

    yield make
    for site in sites:
        site.runtime.db.engine.dispose()


@pytest.fixture
def site(host):
    return host()
