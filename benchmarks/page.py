"""The page in a real Chromium, with no key: interruptions, gaps and large inputs."""

import argparse
import os
import random
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

from benchmarks.speed.report import Row, duration, p95
from benchmarks.speed.system import SAMPLE, add, running, settle
from tests.browser.visitor import Visitor, chromium, clatter
from tests.support.environment import isolate
from tests.support.pdfs import paper_pdf
from tests.support.stack import Listener, Stack

TRIALS = 8
NOISES = (0.3, 10)
"""In seconds."""
SECONDS_BETWEEN_UPLOADS = 10
NOTE = b"# A note\n\nThe encoder has 6 layers."
PARTS = ("interruptions", "gaps", "sizes")


def measure(papers: Path, minutes: float = 5, parts: Sequence[str] = PARTS) -> Iterator[Row]:
    with running() as stack:
        if "interruptions" in parts:
            yield from _interruptions(stack)
        if "gaps" in parts:
            yield _gaps(stack, papers, minutes)
        if "sizes" in parts:
            yield from _sizes(stack)


@contextmanager
def _visitor(stack: Stack, speed: float) -> Iterator[Visitor]:
    with TemporaryDirectory() as folder, chromium(sound := Path(folder) / "sound.wav") as browser:
        visitor = Visitor(browser, sound, stack.url, speed=speed)
        with closing(visitor.context):
            visitor.context.add_init_script(path=Path(__file__).with_name("page.js"))
            yield visitor


def _interruptions(stack: Stack) -> Iterator[Row]:
    with _visitor(stack, speed=1) as visitor:
        visitor.open({"id": add(stack.listener, SAMPLE)})
        keys = [_press(visitor) for _ in range(TRIALS)]
        speech = [_speak(visitor) for _ in range(TRIALS)]
        alarms = {noise: [_false_alarm(visitor, noise) for _ in range(TRIALS)] for noise in NOISES}
    yield _against("Space bar to silence", keys, 100)
    yield _against("Hands-free: speech to silence", speech, 200)
    for seconds, pauses in alarms.items():
        yield _against(f"Hands-free: the pause for a {seconds:g} s noise", pauses, 2000)


def _start_reading(visitor: Visitor) -> int:
    """Gives the index in `heard` of a sentence that lasts long enough to be interrupted."""
    visitor.play_from("We explain why the number is so small")
    return len(visitor.heard) - 1


def _silenced_after(visitor: Visitor, index: int, moment: str) -> float:
    stopped: float = visitor.until(lambda: visitor.heard[index].get("stopped"))
    return stopped - float(visitor.page.evaluate(f"times.{moment}"))


def _press(visitor: Visitor) -> float:
    visitor.will_say(0.1)
    index = _start_reading(visitor)
    visitor.page.keyboard.press("Space")
    taken = _silenced_after(visitor, index, "pressed")
    visitor.page.keyboard.press("k")
    return taken


def _speak(visitor: Visitor) -> float:
    visitor.will_say("Hold on, what is that number?")
    index = _start_reading(visitor)
    visitor.page.keyboard.press("h")
    taken = _silenced_after(visitor, index, "soundBegan")
    for key in "kh":
        visitor.page.keyboard.press(key)
    return taken


def _false_alarm(visitor: Visitor, seconds: float) -> float:
    visitor.will_say(clatter(seconds))
    index = _start_reading(visitor)
    visitor.page.keyboard.press("h")
    resumed = visitor.until(lambda: visitor.heard[index + 1 :])[0]
    assert resumed["resumed"], "the noise went unheard"
    for key in "kh":
        visitor.page.keyboard.press(key)
    return float(resumed["began"] - visitor.heard[index]["stopped"])


def _against(what: str, milliseconds: Sequence[float], target: float) -> Row:
    usual, worst = _time(median(milliseconds)), _time(max(milliseconds))
    over = sum(taken > target for taken in milliseconds)
    result = f"{over} of {len(milliseconds)} over"
    return Row(what, f"{usual}, at worst {worst}", f"target {_time(target)}", result)


def _gaps(stack: Stack, papers: Path, minutes: float) -> Row:
    paper_id = add(stack.listener, (papers / "labelled" / "attention.pdf").read_bytes())
    over = Event()
    with _visitor(stack, speed=2) as visitor, ThreadPoolExecutor(1) as pool:
        visitor.open({"id": paper_id})
        visitor.button("Play").click()
        visitor.hears("p1s1")
        uploading = pool.submit(_keep_uploading, stack.url, papers / "unlabelled", over)
        try:
            visitor.page.wait_for_timeout(minutes * 60_000)
            heard = visitor.heard
        finally:
            over.set()
        uploading.result()
    gaps = [after["began"] - before["stopped"] for before, after in pairwise(heard)]
    return _against(f"Gaps in {minutes:g} minutes at double speed, during uploads", gaps, 100)


def _keep_uploading(url: str, folder: Path, over: Event) -> None:
    with Listener(url) as listener:
        for file in cycle(sorted(folder.glob("*.pdf"))):
            if over.wait(SECONDS_BETWEEN_UPLOADS):
                return
            listener.post("/api/papers", files={"file": (file.name, file.read_bytes())})


def _sizes(stack: Stack) -> Iterator[Row]:
    listener, note = stack.listener, add(stack.listener, NOTE)
    seen: dict[str, list[str]] = {}
    answers = 0
    for times in (1, 10):
        paper = add(listener, _long_paper(1000 * times))
        for _ in range(50 * times - len(listener.get("/api/papers").json()["items"])):
            add(listener, NOTE)
        while answers < 50 * times:
            listener.ask({"id": note}, "How many layers has the encoder?", speak=False)
            answers += 1
        settle(stack)
        with _visitor(stack, speed=1) as visitor:
            for what, figures in _screens(visitor, paper, note):
                seen.setdefault(what, []).append(figures)
    for what, (usual, large) in seen.items():
        yield Row(f"{what}: time to open, longest task, frame p95 in a scroll", large, usual)


def _screens(visitor: Visitor, paper: str, note: str) -> Iterator[tuple[str, str]]:
    page = visitor.open()

    def opened(address: str, selector: str) -> str:
        taken = page.evaluate("(given) => timeToShow(...given)", [address, selector])
        longest = max(page.evaluate("times.longTasks"), default=None)
        return f"{_time(taken)}, {_time(longest) if longest else 'under 50 ms'}"

    def scrolled(selector: str) -> str:
        return _time(p95(page.evaluate("(selector) => scrollFrames(selector)", selector)))

    text = opened(f"#/papers/{paper}", "#text .current")
    yield "10,000 sentences against 1,000", f"{text}, {scrolled('#desk')}"
    yield "500 papers against 50", f"{opened('#/', '.paper-row')}, {scrolled('html')}"
    history = opened(f"#/papers/{note}", ".exchange")
    while page.is_visible("#earlier"):
        with page.expect_response("**/questions?*"):
            page.click("#earlier")
        page.wait_for_timeout(200)
    yield "500 answers against 50", f"{history}, {scrolled('#history')}"


def _long_paper(sentences: int) -> bytes:
    """About 33 sentences a page, of the sample's words in any order."""
    words, chance = re.findall(r"\b[a-z]{2,}\b", SAMPLE.decode()), random.Random(sentences)

    def paragraph() -> str:
        return " ".join(f"{' '.join(chance.choices(words, k=28)).capitalize()}." for _ in range(5))

    headings = [f"Part {chance.choice(words)} {n}" for n in range(sentences // 50)]
    sections = {heading: [paragraph() for _ in range(10)] for heading in headings}
    return bytes(paper_pdf("A Long Paper", sections))


def _time(milliseconds: float) -> str:
    return duration(milliseconds / 1000)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="all by default")
    parser.add_argument("--papers", type=Path, default=Path("../shared/papers"))
    parser.add_argument("--minutes", type=float, default=5, help="how long to listen for gaps")
    options = parser.parse_args()
    isolate(os.environ)
    for row in measure(options.papers, options.minutes, options.part or PARTS):
        print(row, flush=True)
