"""How many right and wrong Hinglish rewrites the narration check keeps.

A model wrote and labelled both sets. The check's thresholds were chosen on `tuning` alone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from earmark.spoken import spoken_form
from earmark_ingest.cleaning.check.hinglish import is_same_hinglish


class Case(BaseModel):
    english: str
    right: list[str]
    wrong: list[tuple[str, str]]
    """Each with its kind of fault."""


def rewrites(cases: Sequence[Case]) -> Iterator[tuple[str, str, str]]:
    """The kind, the sentence and its rewrite. Some faults are made from the right rewrites."""
    for case, before in zip(cases, [cases[-1], *cases], strict=False):
        yield from (("right", case.english, text) for text in case.right)
        yield from ((kind, case.english, text) for kind, text in case.wrong)
        yield "another sentence", case.english, before.right[0]
        yield "Devanagari", case.english, f"{case.right[0]} है"


def is_kept(english: str, rewrite: str) -> bool:
    return is_same_hinglish(spoken_form(english), spoken_form(rewrite, "hinglish"))


def main() -> None:
    for path in sorted(Path(__file__).parent.glob("*.jsonl")):
        cases = [Case.model_validate_json(line) for line in path.read_text("utf-8").splitlines()]
        tried = list(rewrites(cases))
        kept = Counter(kind for kind, english, text in tried if is_kept(english, text))
        for kind, count in sorted(Counter(kind for kind, _, _ in tried).items()):
            print(f"{path.stem}, {kind}: {kept[kind]} of {count} kept")


if __name__ == "__main__":
    main()
