"""An export with no server, for the command line."""

import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Event

from earmark.paper import Paper
from earmark.store import clips
from earmark.voices import Voice
from earmark_speech.export.book import BookFormat, bind, encode_part
from earmark_speech.export.plan import Part, plan_parts
from earmark_speech.speaking import Speaker

PARTS_AT_ONCE = 4


@dataclass(frozen=True)
class FileExport:
    paper: Paper
    voice: Voice
    form: BookFormat
    book: Path

    @property
    def folder(self) -> Path:
        """Holds the clips until the book is whole, so that a second run pays for none twice."""
        return self.book.with_name(f"{self.book.name}.unfinished")

    @property
    def script(self) -> list[str]:
        return [s.spoken for p in self.paper.passages if p.narrated for s in p.sentences]

    def unmade_characters(self) -> int:
        return sum(len(text) for text in set(self.script) if not self._clip_file(text).exists())

    def run(self, speaker: Speaker, on_sentence: Callable[[], None]) -> None:
        plan = plan_parts(self.paper)
        spoken = [
            s.spoken if p.narrated else None for p in self.paper.passages for s in p.sentences
        ]
        self.folder.mkdir(exist_ok=True)
        stopped = Event()

        def make(part: Part) -> Path:
            made = []
            for text in spoken[part.first : part.last + 1]:
                if text is not None and not stopped.is_set():
                    made.append(self._clip(text, speaker))
                    on_sentence()
            file = self.folder / f"part-{part.first}"
            file.write_bytes(encode_part(part, made, self.form))
            return file

        with ThreadPoolExecutor(PARTS_AT_ONCE) as threads:
            try:
                files = list(threads.map(make, plan))
            finally:
                stopped.set()
        whole = self.folder / "book"
        bind(
            list(zip(plan, files, strict=True)),
            self.paper.title,
            self.paper.authors,
            self.form,
            whole,
        )
        whole.replace(self.book)
        shutil.rmtree(self.folder)

    def _clip(self, text: str, speaker: Speaker) -> bytes:
        file = self._clip_file(text)
        if not file.exists():
            clip = speaker.clip(text)
            with NamedTemporaryFile(dir=self.folder, delete=False) as unfinished:
                unfinished.write(clip)
            Path(unfinished.name).replace(file)
        return file.read_bytes()

    def _clip_file(self, text: str) -> Path:
        return self.folder / f"{clips.key(text, self.voice, 'en')}.mp3"
