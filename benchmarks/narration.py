"""Measures sentence boundaries, spoken forms, citation links and the speed of `to_passages`.

python -m benchmarks.narration FOLDER, where FOLDER holds data/ and papers/.
"""

import json
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from earmark.paper import context_size
from earmark.sentences import split_sentences
from earmark.spoken import spoken_form
from earmark_ingest.cleaning.flagging import flagged
from earmark_ingest.passages import to_passages
from earmark_ingest.pdf.reader import read_pdf
from earmark_ingest.sections import mark_sections


def cases(path: Path) -> Iterator[Any]:
    return map(json.loads, path.read_text().splitlines())


def report(name: str, part: int, whole: int) -> None:
    print(f"{name}: {part:,} of {whole:,} ({part / whole:.1%})")


def boundaries(path: Path) -> None:
    for source in ("golden-rules", "genia"):
        own = [case for case in cases(path) if case["source"] == source]
        right = sum(split_sentences(case["text"]) == case["sentences"] for case in own)
        report(f"Texts split exactly, {source}", right, len(own))


def spoken_forms(path: Path) -> None:
    def words(text: str) -> list[str]:
        return [word for word in re.findall(r"[a-z]+", text.lower()) if word != "and"]

    same = [words(spoken_form(case["written"])) == words(case["spoken"]) for case in cases(path)]
    report("Spoken forms in the same words as NeMo's", sum(same), len(same))


def papers(folder: Path) -> None:
    seconds, pages, entries, linked, size, sent = 0.0, 0, 0, 0, 0, 0
    for path in sorted(folder.glob("*/*.pdf")):
        document, unscanned = read_pdf(path.read_bytes(), {})
        if unscanned:
            continue
        mark_sections(document.blocks)
        started = time.process_time()
        passages = to_passages(document)
        seconds += time.process_time() - started
        pages += len(document.pages)
        entries += sum(passage.kind == "reference" for passage in passages)
        linked += len({name for passage in passages for name in passage.references})
        size += context_size(passage for passage in passages if passage.narrated)
        sent += sum(len(sentence.text) for sentence in flagged(passages))
    report("Reference entries linked from a passage", linked, entries)
    report("Narrated characters flagged for cleaning", sent, size)
    print(f"to_passages: {1000 * seconds / pages:.1f} ms of CPU a page, over {pages:,} pages")


if __name__ == "__main__":
    root = Path(sys.argv[1])
    boundaries(root / "data/sentence-boundaries.jsonl")
    spoken_forms(root / "data/spoken-forms.jsonl")
    papers(root / "papers")
