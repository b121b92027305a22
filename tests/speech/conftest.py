import pytest

from earmark.runtime import Runtime
from earmark_ingest.pipeline import read_paper
from tests.support.work import store_paper

PAPER = """# Smäll; Models = & Large

## Abstract

The encoder is composed of a stack of six identical layers. We train it on the CoVoST corpus.

## Method

CoVoST holds speech in eleven languages. Each layer has two parts.

### Details

Dropout is applied to the output of each part.

## References

Smith, A. (2019). A book that is not read aloud. Example Press.
"""


@pytest.fixture
def paper_file(tmp_path):
    file = tmp_path / "paper.md"
    file.write_text(PAPER)
    return file


@pytest.fixture
def paper(runtime):
    read = read_paper(PAPER.encode(), "paper.md", runtime.settings)
    return store_paper(runtime, read.passages, title=read.title)


@pytest.fixture
def hosted(runtime, sarvam):
    """Makes a runtime on the same store, whose speech is the loopback Sarvam's."""
    made = []

    def make(**overrides):
        here = {"data_dir": runtime.settings.data_dir, "redis_url": runtime.settings.redis_url}
        made.append(Runtime(sarvam.settings(**here, **overrides)))
        return made[-1]

    yield make
    for one in made:
        one.db.engine.dispose()
