"""What the voices and ears need to know of each language."""

from dataclasses import dataclass

from earmark.languages import Lang


@dataclass(frozen=True)
class Speech:
    code: str
    hint: str
    """What listeners often say, spelt as they would type it. Whisper is swayed towards it."""
    question_words: str
    """A pattern."""


SPEECH: dict[Lang, Speech] = {
    "en": Speech(
        code="en-IN",
        hint="Pause. Go back. Repeat that. Skip this section. Bookmark this. What does that mean?",
        question_words=r"what|why|how|who|which|where|when|explain|define|tell|recap|summar\w+",
    ),
    "hinglish": Speech(
        code="hi-IN",
        hint="Ruko. Aage badho. Phir se bolo. Yeh section skip karo. Iska matlab kya hai?",
        question_words=r"kya|kyu\w*|kyon|kaise|kaun\w*|kab|kahan|kitn\w|matlab|samjha\w*|bata\w*",
    ),
}
