"""How soon Earmark starts, and what it holds while idle."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed.report import Row, duration, timed
from benchmarks.speed.system import family, settle
from earmark_cli.launcher.supervisor import earmark
from tests.support.stack import Stack


def measure(papers: Path) -> Iterator[Row]:
    def command(*arguments: str) -> None:
        subprocess.run(earmark(*arguments), check=True, capture_output=True)

    yield Row("`earmark --help`", duration(median(timed(command, "--help") for _ in range(9))))
    asking = ("ask", str(papers / "labelled" / "attention.pdf"), "Which optimizer did they use?")
    yield Row("`earmark ask`, no key", duration(median(timed(command, *asking) for _ in range(3))))

    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        starts = []
        for _ in range(3):
            stack.stop()
            starts.append(timed(stack.start))
        yield Row("Warm `earmark serve` to ready", duration(median(starts)))
        settle(stack)
        memory = [process.memory_full_info() for process in family(stack)]
    shared_once, summed = (sum(getattr(m, kind) for m in memory) / 1e9 for kind in ("pss", "rss"))
    yield Row(
        "Idle memory, all processes, models loaded",
        f"{shared_once:.2f} GB",
        "",
        f"{summed:.2f} GB if shared pages count in each process",
    )
