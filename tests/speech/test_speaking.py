from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sqlalchemy import func, select

from earmark import jobs
from earmark.messages import SpeakNarration
from earmark.providers.limiter import READING
from earmark.settings import Settings
from earmark.store import blobs, clips
from earmark.store.tables import ClipRow, UsageRow
from earmark.voices import VOICES
from earmark_speech import audio, models, piper
from earmark_speech.cache import ensure_clip
from earmark_speech.respelling import respell
from earmark_speech.speaking import PAUSE_SECONDS, RATE, Speaker, local_speaker
from earmark_speech.tasks import HANDLERS
from tests.support.vendors import Reply, sound
from tests.support.work import work_off

SENTENCE = "The encoder has six layers, and each of them has two parts."


def register(runtime, paper, text=SENTENCE, voice="shubh", lang="en"):
    with runtime.db.write() as tx:
        return clips.register(tx, paper.id, text, VOICES[voice], lang)


def speak(runtime, paper, *what, **how):
    key = register(runtime, paper, *what, **how)
    with runtime.db.write() as tx:
        jobs.enqueue(tx, SpeakNarration(paper_id=paper.id, key=key))
    work_off(runtime, HANDLERS)
    with runtime.db.read() as db:
        return db.get(ClipRow, (paper.id, key))


def billed(runtime):
    with runtime.db.read() as db:
        return db.scalar(select(UsageRow.amount).filter_by(meter="spoken")) or 0


def test_the_local_voice_makes_an_mp3_for_nothing(runtime, paper):
    clip = speak(runtime, paper, voice="ljspeech")
    mp3 = runtime.blobs.get(blobs.clip(paper.id, clip.key))
    assert (clip.size, clip.error, billed(runtime)) == (len(mp3), None, 0)
    assert 2.5 < sound.seconds(mp3) < 6


def test_the_vocoder_in_pieces_gives_what_it_gives_whole(settings):
    voice = piper.load(VOICES["ljspeech"], settings.cache_dir)
    frames = np.random.default_rng(0).normal(size=(192, 450)).astype("f4")
    name = voice._vocoder.get_inputs()[0].name
    (whole,) = voice._vocoder.run(None, {name: frames[None]})
    pieces = [voice._vocode(frames, start) for start in range(0, 450, piper.PIECE_FRAMES)]
    assert np.concatenate(pieces) == pytest.approx(whole.ravel(), abs=1e-4)


@pytest.mark.parametrize("text", ["", "…", "[[ ]]", "a\0b", "数"])
def test_any_text_gives_a_playable_clip(settings, text):
    clip = local_speaker(VOICES["ljspeech"], settings).clip(text)
    assert PAUSE_SECONDS <= sound.seconds(clip) < 4


@pytest.mark.parametrize(
    ("text", "sounds_like"),
    [
        ("A phase II trial.", "A phase two trial."),
        ("The k-th row.", "The kayth row."),
        ("Matrix A has a plus b, then a.", "Matrix eigh has eigh plus b, then eigh."),
        ("The xi of CO two.", "The zye of C O two."),
    ],
)
def test_what_espeak_misreads_is_said_rightly(settings, text, sounds_like):
    voice = piper.load(VOICES["ljspeech"], settings.cache_dir)
    assert voice.pronounce(text) == voice.pronounce(sounds_like)


@pytest.mark.parametrize(
    "text",
    ["A model is a k-means model.", "Attention: A survey", "Is This A Model", "a to-do list"],
)
def test_the_article_stays_an_article(text):
    assert respell(text) == text


@pytest.mark.parametrize("volume", [0.02, 0.9])
def test_clips_start_at_once_are_equally_loud_and_end_in_a_pause(volume):
    second = (volume * np.sin(np.arange(RATE) / 10)).astype("f4")
    padded = np.pad(second, 2 * RATE)
    samples = audio.decode(Speaker(lambda _: padded, 100).clip("Words."), RATE)
    heard = np.flatnonzero(abs(samples) > 0.02) / RATE
    assert heard[0] < 0.05
    assert len(samples) / RATE - heard[-1] == pytest.approx(PAUSE_SECONDS, abs=0.06)
    assert samples[RATE // 4 : RATE // 2].std() == pytest.approx(0.1, rel=0.1)


@pytest.mark.parametrize(("lang", "code"), [("en", "en-IN"), ("hinglish", "hi-IN")])
def test_sarvam_speaks_on_the_operators_key(hosted, sarvam, paper, lang, code):
    runtime = hosted()
    clip = speak(runtime, paper, voice="ritu", lang=lang)
    (request,) = sarvam.speech.requests
    assert (request.body["speaker"], request.body["language_code"]) == ("ritu", code)
    seconds = sound.seconds(runtime.blobs.get(blobs.clip(paper.id, clip.key)))
    assert seconds == pytest.approx(len(SENTENCE) / 15 + PAUSE_SECONDS, abs=0.15)
    assert billed(runtime) == len(SENTENCE)


def test_text_past_sarvams_limit_goes_in_pieces(hosted, sarvam, paper):
    sarvam.speech.default = Reply(audio=sound.tone(1))
    text = " ".join([SENTENCE] * 50)
    assert speak(hosted(), paper, text).size
    assert " ".join(request.body["text"] for request in sarvam.speech.requests) == text


def test_many_asking_at_once_pay_once(hosted, sarvam, paper):
    runtime = hosted()
    sarvam.speech.default = Reply(delay=0.2)
    key = register(runtime, paper)
    with ThreadPoolExecutor(6) as pool:
        made = set(pool.map(lambda _: ensure_clip(runtime, paper.id, key, READING), range(6)))
    assert (len(made), len(sarvam.speech.requests), billed(runtime)) == (1, 1, len(SENTENCE))


@pytest.mark.parametrize(
    "fault", [Reply(status=503), Reply(audio=b"not audio"), Reply(end="reset")]
)
def test_a_passing_fault_is_retried_and_paid_for_once(hosted, sarvam, paper, fault):
    runtime = hosted()
    sarvam.speech.queue(fault)
    assert speak(runtime, paper).size
    assert (len(sarvam.speech.requests), billed(runtime)) == (2, len(SENTENCE))


def test_a_failure_is_named_and_refunded_and_can_be_tried_again(hosted, sarvam, paper):
    runtime = hosted()
    sarvam.speech.queue(Reply(status=402))
    clip = speak(runtime, paper)
    assert (clip.size, billed(runtime)) == (None, 0)
    assert clip.error == "Sarvam says that the server's key has no credit left."
    assert speak(runtime, paper).error is None


def test_nothing_is_sent_past_the_allowance(hosted, sarvam, paper):
    runtime = hosted(accounts="open", quota_spoken=len(SENTENCE) + 5)
    assert speak(runtime, paper).size
    assert speak(runtime, paper, "One sentence too many.").error
    assert (len(sarvam.speech.requests), billed(runtime)) == (1, len(SENTENCE))


def test_a_hosted_voice_whose_key_has_gone_says_so(runtime, paper):
    assert "needs a Sarvam key" in speak(runtime, paper).error


def test_the_cache_drops_the_oldest_clips_to_stay_in_bounds(hosted, sarvam, paper):
    runtime = hosted(audio_cache_mb=1)
    sarvam.speech.default = Reply(audio=sound.tone(30))
    keys = [speak(runtime, paper, f"Sentence {number}.").key for number in range(6)]
    sizes = [runtime.blobs.size(blobs.clip(paper.id, key)) for key in keys]
    assert [bool(size) for size in sizes] == [False, False, True, True, True, True]
    with runtime.db.read() as db:
        assert db.scalar(select(func.sum(ClipRow.size))) == sum(sizes[2:]) < 1 << 20
    assert speak(runtime, paper, "Sentence 0.").size


def test_first_use_downloads_only_what_it_needs():
    def repos(**settings):
        return [model.repo for model in models.needed(Settings(**settings))]

    assert repos() == ["rhasspy/piper-voices", "openai/whisper-base"]
    assert repos(sarvam_api_key="key") == ["rhasspy/piper-voices"]
    assert repos(sarvam_api_key="key", ceiling_rupees=100) == repos()
