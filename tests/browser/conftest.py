import os
import shutil

import pytest

from tests.browser import papers
from tests.browser.visitor import Visitor, chromium
from tests.support.stack import Stack
from tests.support.vendors import Sarvam


@pytest.fixture(scope="session")
def microphone(tmp_path_factory):
    return tmp_path_factory.mktemp("microphone") / "sound.wav"


@pytest.fixture(scope="module", autouse=True)
def browser(microphone):
    """One a module: while Playwright runs, no other test can start an event loop in this thread."""
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with chromium(microphone) as browser:
        yield browser


@pytest.fixture
def visit(browser, microphone):
    """Makes visitors, and fails the test if a page threw or broke its security policy."""
    visitors = []

    def make(stack, **options):
        visitors.append(Visitor(browser, microphone, stack.url, **options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture(scope="package")
def keyed_system(tmp_path_factory):
    with Sarvam() as sarvam, Stack(tmp_path_factory.mktemp("keyed"), sarvam.env) as stack:
        yield stack, sarvam


@pytest.fixture
def sarvam(keyed_system):
    """The loopback vendor behind `keyed`, with no reply queued."""
    _, sarvam = keyed_system
    for endpoint in (sarvam.chat, sarvam.speech, sarvam.transcription):
        endpoint.reset()
    return sarvam


@pytest.fixture
def keyed(keyed_system, sarvam):
    """A system that writes, speaks and listens through `sarvam`, with an empty library."""
    stack, _ = keyed_system
    yield stack
    for paper in stack.listener.get("/api/papers").json()["items"]:
        stack.listener.delete(f"/api/papers/{paper['id']}")


@pytest.fixture
def paper(keyed):
    return keyed.listener.upload(papers.PDF, "paper.pdf")


@pytest.fixture
def visitor(visit, keyed):
    return visit(keyed)


@pytest.fixture
def page(visitor, paper):
    """`visitor`'s, open at `paper`."""
    return visitor.open(paper)
