"""What listeners cost a hosted Earmark: python -m benchmarks.hosting [LISTENERS] [SECONDS]

It runs the compose file's processes, with Sarvam on loopback as the writer and the voice. Every
listener hears the sample paper at the pace of speech, and asks a question every two minutes.
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from earmark.paper import listening_seconds
from earmark_gateway.accounts import tokens, users
from tests.support.deployment import Deployment
from tests.support.stack import Listener
from tests.support.vendors import SIMULATED, Sarvam

BETWEEN_QUESTIONS = 120
ANSWER = "With 23 people the chance reaches 50.7% [p11]. In a class of 30 it is 70.6% [p11]."


def join(system: Deployment, number: int) -> tuple[Listener, dict[str, Any]]:
    with system.runtime.db.write() as tx:
        user = users.create(tx, f"listener{number}@example.org", "")
        _, secret = tokens.issue(tx, "api", user.id if user else None)
    listener = Listener(system.url, headers={"Authorization": f"Bearer {secret}"}, verify=False)
    return listener, listener.add_sample()


def listen(listener: Listener, paper: dict[str, Any], seconds: float, seed: int) -> Counter[str]:
    chance, seen = random.Random(seed), Counter[str]()
    script = [
        s for passage in paper["passages"] if passage["narrated"] for s in passage["sentences"]
    ]
    start = time.monotonic()
    next_question = start + chance.uniform(0, BETWEEN_QUESTIONS)
    time.sleep(chance.uniform(0, 6))
    for sentence in script[chance.randrange(len(script) // 2) :]:
        if (now := time.monotonic()) > start + seconds:
            break
        seen[f"sentence {listener.get(sentence['audio_url']).status_code}"] += 1
        listener.put(f"/api/papers/{paper['id']}/place", json={"sentence_id": sentence["id"]})
        time.sleep(max(0, now + listening_seconds(sentence["spoken"]) - time.monotonic()))
        if now > next_question:
            next_question += BETWEEN_QUESTIONS
            answer = listener.ask(paper, "What is the chance with 23 and with 30 people?")
            seen[f"question {answer['outcome']}"] += 1
            for said in answer["sentences"]:
                listener.get(said["audio_url"])
    return seen


def usage(system: Deployment) -> dict[str, tuple[float, float]]:
    """Each service's CPU seconds and megabytes, with shared pages counted once."""
    used = {}
    for name, process in {**system.processes, "postgres": system.postgres.process}.items():
        parent, seconds, memory = psutil.Process(process.pid), 0.0, 0.0
        for member in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(member.cpu_times()[:4])
                memory += member.memory_full_info().pss / 1e6
        used[name] = seconds, memory
    return used


def main(count: int = 40, seconds: int = 120) -> None:
    with TemporaryDirectory() as folder, Sarvam(timing=SIMULATED) as sarvam:
        sarvam.chat.default = ANSWER
        with Deployment(Path(folder), sarvam.env) as system, ThreadPoolExecutor(count) as pool:
            joined = [join(system, number) for number in range(count)]
            before, start = usage(system), time.monotonic()
            runs = [pool.submit(listen, *each, seconds, seed) for seed, each in enumerate(joined)]
            seen = sum((run.result() for run in runs), Counter[str]())
            took, after = time.monotonic() - start, usage(system)
            ((connections,),) = system.postgres.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = 'earmark'"
            )
    print(f"{count} listeners for {took:.0f} s, on {connections} connections: {dict(seen)}")
    for name, (cpu, memory) in after.items():
        print(f"{name:<10}{(cpu - before[name][0]) / seconds:6.2f} cores{memory:7.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
