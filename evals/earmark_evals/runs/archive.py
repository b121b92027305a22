"""Runs on disk: a file each, a header line and then a line for each case as it comes."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark_evals.runs.records import Case, Header, Run
from earmark_evals.settings import EvalSettings


class Archive:
    def __init__(self, folder: Path) -> None:
        try:
            # Its runs quote papers, and perhaps listeners.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise EarmarkError(f"Cannot keep runs in {folder}: {error.strerror}.") from None
        self.folder = folder

    @classmethod
    def of(cls, settings: Settings, evals: EvalSettings) -> Self:
        return cls(evals.eval_dir or settings.private_folder() / "evals")

    def begin(self, header: Header) -> None:
        self._append(header.id, header)

    def save(self, header: Header, case: Case) -> None:
        """A case that is saved again replaces what was saved of it."""
        self._append(header.id, case)

    def headers(self, suite: str | None = None) -> list[Header]:
        """Oldest first. Other files in the folder are passed over."""
        found = []
        for path in self.folder.glob("*.jsonl"):
            with path.open("rb") as file, suppress(ValidationError):
                found.append(Header.model_validate_json(file.readline()))
        return sorted((h for h in found if suite in (None, h.suite)), key=lambda h: h.started)

    def load(self, run_id: str) -> Run:
        return _read(self._path(run_id))

    def find(self, name: str, suite: str | None = None) -> Run:
        """`name` is an id or its beginning, `last`, a run's file, or what `--json` printed."""
        if name.endswith((".jsonl", ".json")):
            return _read(Path(name))
        headers = self.headers(suite if name == "last" else None)
        named = headers[-1:] if name == "last" else [h for h in headers if h.id.startswith(name)]
        if len(named) != 1:
            problem = "More than one run matches" if named else "No run matches"
            raise EarmarkError(f"{problem} {name!r}. `earmark eval runs` lists them.")
        return self.load(named[0].id)

    def baseline(self, like: Header) -> Run | None:
        """Each suite has one for each provider."""
        mark = self._mark(like)
        return self.load(mark.read_text().strip()) if mark.exists() else None

    def set_baseline(self, run: Run) -> None:
        require_whole(run)
        if not self._path(run.id).exists():
            raise EarmarkError(f"Copy the run into {self.folder} first, as {run.id}.jsonl.")
        self._mark(run).write_text(run.id)

    def _mark(self, header: Header) -> Path:
        return self.folder / f"{header.suite}.{header.provider}.baseline"

    def _path(self, run_id: str) -> Path:
        return self.folder / f"{run_id}.jsonl"

    def _append(self, run_id: str, record: BaseModel) -> None:
        try:
            with self._path(run_id).open("ab") as file:
                file.write(record.model_dump_json().encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise EarmarkError(f"Cannot save the run in {self.folder}: {error.strerror}.") from None


def require_whole(run: Run) -> None:
    """A question that was never asked would never be seen to regress."""
    if not run.is_whole:
        raise EarmarkError(
            f"The run {run.id} ended after {len(run.cases)} of its {run.size} questions. "
            "Finish it with --reuse."
        )


def _read(path: Path) -> Run:
    try:
        first, *rest = path.read_bytes().split(b"\n")
        run = Run.model_validate_json(first)
        # What follows the last line break is a line that was cut short, or nothing.
        saved = [*run.cases, *map(Case.model_validate_json, rest[:-1])]
    except OSError as error:
        raise EarmarkError(f"{path} cannot be opened: {error.strerror}.") from None
    except ValueError:
        raise EarmarkError(f"{path} is not a run that this Earmark can read.") from None
    return run.model_copy(update={"cases": list({c.golden.key: c for c in saved}.values())})
