"""Encodes each part by itself, then binds the parts into one file without encoding them again."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import av
import numpy as np

from earmark_speech import audio
from earmark_speech.export.plan import Part
from earmark_speech.speaking import RATE

if TYPE_CHECKING:
    from av.container.core import Chapter

BookFormat = Literal["m4b", "mp3"]

CHAPTER_PAUSE_SECONDS = 0.7


class _Binding(NamedTuple):
    parts: audio.Format
    packet_samples: int
    container: str
    options: dict[str, str]


_BINDINGS: dict[BookFormat, _Binding] = {
    "m4b": _Binding(audio.AAC, 1024, "ipod", {"brand": "M4B ", "movflags": "faststart"}),
    # Many players read no later version of the tags.
    "mp3": _Binding(audio.MP3, 576, "mp3", {"id3v2_version": "3"}),
}
_SAMPLE = Fraction(1, RATE)


def encode_part(part: Part, clips: Iterable[bytes], form: BookFormat) -> bytes:
    """What an encoder adds at each end falls in the pause between two sentences."""
    pause = audio.silence(CHAPTER_PAUSE_SECONDS if part.chapter else 0, RATE)
    samples = np.concatenate([pause, *(audio.decode(clip, RATE) for clip in clips)])
    return audio.encode(samples, RATE, _BINDINGS[form].parts)


def bind(
    parts: Sequence[tuple[Part, Path]],
    title: str,
    authors: Sequence[str],
    form: BookFormat,
    book: Path,
) -> None:
    binding = _BINDINGS[form]
    with (
        av.open(f"file:{book}", "w", binding.container, container_options=binding.options) as out,
    ):
        about = {"title": title, "album": title, "artist": ", ".join(authors), "genre": "Audiobook"}
        out.metadata.update(about)
        out.set_chapters(_chapters(parts, binding))
        with av.open(parts[0][1]) as first:
            stream = out.add_stream_from_template(first.streams.audio[0])
        packets = (packet for _, file in parts for packet in _packets(file))
        for number, packet in enumerate(packets):
            packet.stream, packet.time_base = stream, _SAMPLE
            packet.pts = packet.dts = number * binding.packet_samples
            packet.duration = binding.packet_samples
            out.mux(packet)


def _chapters(parts: Sequence[tuple[Part, Path]], binding: _Binding) -> "list[Chapter]":
    chapters: list[Chapter] = []
    end = 0
    for part, file in parts:
        if part.chapter or not chapters:
            name = {"title": part.chapter or ""}
            chapters.append(
                {
                    "id": len(chapters),
                    "start": end,
                    "end": end,
                    "time_base": _SAMPLE,
                    "metadata": name,
                }
            )
        end += binding.packet_samples * sum(1 for _ in _packets(file))
        chapters[-1]["end"] = end
    return chapters


def _packets(file: Path) -> "Iterator[av.Packet[av.AudioStream]]":
    with av.open(file) as part:
        yield from (packet for packet in part.demux(audio=0) if packet.size)
