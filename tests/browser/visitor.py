"""A listener in a real Chromium, whose microphone is a WAV file."""

import json
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import expect, sync_playwright

from earmark_speech.audio import silence
from earmark_speech.speaking import RATE
from tests.support.speech import recording, say

PATIENCE_SECONDS = 60
SECONDS_TO_OPEN = 1.0
"""The file plays from the moment of the grant, and a busy page is slow to begin listening."""
DESK = {"viewport": {"width": 1360, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextmanager
def chromium(microphone):
    """It plays the file `microphone`, as it is then, each time that a page starts to record."""
    flags = ["--use-fake-device-for-media-stream"]
    flags += [f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser
        browser.close()


def clatter(seconds=0.3):
    """A sound that is loud but no speech, in bursts of 0.3 s."""
    moments = np.arange(int(seconds * RATE)) / RATE
    tones = sum(np.sin(2 * np.pi * hz * moments) for hz in (620, 1480))
    return (0.15 * tones * (moments % 0.5 < 0.3)).astype(np.float32)


class Visitor:
    def __init__(self, browser, microphone, url, *, speed=3, **device):
        self._microphone = microphone
        self.url = url
        stored = [{"name": "earmark.speed", "value": json.dumps(speed)}]
        self.context = browser.new_context(
            **{**DESK, "permissions": ["microphone"], **device},
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
        )
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.context.add_init_script(path=Path(__file__).with_name("ears.js"))
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, paper=None):
        self.page.goto(f"{self.url}/#/papers/{paper['id']}" if paper else self.url)
        self.page.wait_for_selector(".reader" if paper else ".library")
        return self.page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        with self.page.expect_file_chooser() as choosing:
            self.button("Add a paper").click()
        choosing.value.set_files(file)

    def play_from(self, words):
        """Tap the sentence that has these words, and give its id once it is heard."""
        sentence, count = self.page.locator("#text span", has_text=words).first, len(self.heard)
        sentence.click()
        self.hears(id_ := sentence.get_attribute("data-id"), after=count)
        return id_

    def type(self, question):
        """Gives the sentence that was interrupted."""
        box = self.page.get_by_label("Your question")
        box.fill(question)
        box.press("Enter")
        return self.page.evaluate("typedAt.at(-1)")

    def will_say(self, *parts):
        """Words, samples, or seconds of quiet. Gives how long they last."""
        kinds = {str: say, np.ndarray: np.asarray, float: lambda seconds: silence(seconds, RATE)}
        samples = np.concatenate([kinds[type(part)](part) for part in (SECONDS_TO_OPEN, *parts)])
        self._microphone.write_bytes(recording(samples))
        return len(samples) / RATE

    def hold_and_say(self, words):
        """With the space bar. Gives the sentence that was interrupted."""
        seconds = self.will_say(words)
        self.page.keyboard.down("Space")
        self.wait_while_speaking(seconds)
        place = self.place
        self.page.keyboard.up("Space")
        return place

    def wait_while_speaking(self, seconds):
        self.page.wait_for_selector("#talk[data-state=recording]")
        self.page.wait_for_timeout(1000 * (seconds + 0.7))

    @property
    def place(self):
        return self.page.locator("#text .current").get_attribute("data-id")

    @property
    def heard(self):
        """Each time that sound began: `what` is a sentence's id, or "reply"."""
        return self.page.evaluate("heard")

    @property
    def is_silent(self):
        return self.audio("paused")

    @property
    def open_microphones(self):
        return self.page.evaluate("microphones.filter((stream) => stream.active).length")

    def audio(self, name):
        """A property of the audio element that was heard last."""
        return self.page.evaluate("(name) => voice[name]", name)

    def hears(self, what, after=0):
        """Wait for a sentence or a reply, and give its index in `heard`."""
        return (
            after
            + self.until(
                lambda: [i for i, clip in enumerate(self.heard[after:]) if clip["what"] == what]
            )[0]
        )

    def resumption(self):
        """Wait for an answer, and give the first narration after it."""
        reply = self.hears("reply")
        return self.until(lambda: [c for c in self.heard[reply:] if c["what"] != "reply"])[0]

    def until(self, condition):
        """The first truthy value. Waiting through the page lets its routes and events run."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, [clip["what"] for clip in self.heard]
            self.page.wait_for_timeout(40)
        return value
