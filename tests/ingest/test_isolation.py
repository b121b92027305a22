import os
import signal
import time
from contextlib import closing

import psutil
import pytest

from earmark_ingest.document import UnreadableError
from earmark_ingest.isolation import Parser, Parsers
from tests.support.stack import eventually


@pytest.mark.parametrize(
    ("limits", "step", "cause"),
    [
        ({}, (os.abort,), "damaged"),
        ({"seconds": 5}, (time.sleep, 600), "longer than 5 seconds"),
        ({"memory": 300 << 20}, (bytearray, 400 << 20), "more than 300 MB"),
        ({}, (int, "a fault of ours"), "could not make sense"),
    ],
)
def test_a_step_that_goes_wrong_names_the_cause_and_the_next_one_works(limits, step, cause):
    with closing(Parser(**limits)) as parser:
        with pytest.raises(UnreadableError, match=cause):
            parser.run(*step)
        assert parser.run(len, "abc") == 3


def test_a_part_that_goes_wrong_does_not_cost_the_other_parts():
    with closing(Parsers()) as parsers:
        assert list(parsers.map_or(0, int, ["1", "a fault", "3"])) == [1, 0, 3]


def test_a_parser_killed_from_outside_is_not_the_files_fault():
    with closing(Parser()) as parser, pytest.raises(InterruptedError):
        parser.run(signal.raise_signal, signal.SIGKILL)


def test_the_process_is_kept_between_steps_and_has_no_keys(monkeypatch):
    monkeypatch.setenv("EARMARK_SARVAM_API_KEY", "secret")
    with closing(Parser()) as parser:
        assert parser.run(os.getpid) == parser.run(os.getpid) != os.getpid()
        assert parser.run(os.getenv, "EARMARK_SARVAM_API_KEY") is None


def test_an_idle_process_is_ended_but_never_a_busy_one():
    with closing(Parser(linger=0.05)) as parser:
        parser.run(len, "")
        parser.run(time.sleep, 0.3)
        process = parser.run(os.getpid)
        eventually(lambda: not psutil.pid_exists(process))
        assert parser.run(len, "abc") == 3
