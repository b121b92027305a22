"""What the voices and ears need to know of each language."""

from dataclasses import dataclass

from earmark.languages import Lang


@dataclass(frozen=True)
class Speech:
    code: str
    hint: str
    """Commands, which Whisper is swayed towards. It would find a question here in any mumble."""
    question_words: str
    """A pattern."""


SPEECH: dict[Lang, Speech] = {
    "en": Speech(
        code="en-IN",
        hint="Pause. Go back. Repeat that. Skip this section. Bookmark this.",
        question_words=r"what|why|how|who|which|where|when|explain|define|tell|recap|summar\w+"
        r"|^(?:is|are|was|were|do|does|did|can|could) \w+",
    ),
    "hinglish": Speech(
        code="hi-IN",
        hint="Ruko. Aage badho. Phir se bolo. Yeh section skip karo.",
        question_words=r"kya|kyu\w*|kyon|kaise|kaun\w*|kab|kahan|kitn\w|matlab|samjha\w*|bata\w*",
    ),
}
