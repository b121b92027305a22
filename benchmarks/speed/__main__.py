"""Run the benchmarks and print a Markdown table."""

import argparse
import os
from pathlib import Path

from benchmarks import page
from benchmarks.speed import answers, cleaning, growth, keyless, load, start, uploads
from benchmarks.speed.report import Row
from tests.support.environment import isolate

PARTS = {
    module.__name__.rpartition(".")[2]: module.measure
    for module in (start, answers, uploads, cleaning, keyless, load, growth, page)
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument(
    "--papers",
    type=Path,
    default=Path("../shared/papers"),
    help="a folder with labelled/attention.pdf and more PDFs in unlabelled/",
)
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part called {unknown.pop()}")
if not (options.papers / "labelled" / "attention.pdf").exists():
    parser.error(f"{options.papers} has no labelled/attention.pdf; name a folder with --papers")

isolate(os.environ)
print(Row("What", "Earmark", "Baseline", "Result"), Row(*["---"] * 4), sep="\n")
for name in options.parts or PARTS:
    for row in PARTS[name](options.papers):
        print(row, flush=True)
