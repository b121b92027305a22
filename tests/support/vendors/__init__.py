"""Loopback stand-ins for the hosted vendors, as strict as their published contracts.

    with Sarvam() as sarvam:
        sarvam.chat.queue(Reply(status=429), "The encoder has 6 layers [p12].")
        sarvam.chat.default = lambda request: request.last_message.upper()
        provider = connect(sarvam.vendor, sarvam.settings())    # or a process, with sarvam.env
        ...
        assert len(sarvam.chat.requests) == 2

`Sarvam(timing=SIMULATED)` takes as long as the benchmarks suppose a real vendor does.
"""

from tests.support.vendors.claude import Claude
from tests.support.vendors.completions import OpenAI
from tests.support.vendors.sarvam import Sarvam
from tests.support.vendors.script import SIMULATED, Endpoint, Reply, Request, Timing

__all__ = ["SIMULATED", "Claude", "Endpoint", "OpenAI", "Reply", "Request", "Sarvam", "Timing"]
