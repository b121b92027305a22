"""Words as they are compared: folded, stemmed, and without those that carry no content."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from earmark.languages import LANGUAGES, Lang

WORD = re.compile(r"[^\W_]+")

_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", word.lower())
    plain = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    american = re.sub(r"(?<=\w{3}[iy])s(?=e$|e[dsr]|ing|ation)", "z", plain)
    with _stemming:
        return str(_stemmer.stemWord(re.sub(r"(?<=\w{3})our", "or", american)))


def content_stems(text: str, lang: Lang = "en") -> list[str]:
    empty = LANGUAGES[lang].function_words
    return [stem(word) for word in WORD.findall(text) if word.lower() not in empty]


def spelled(text: str) -> str:
    """With "β₁" as "beta1", as a model that is told to write plainly may have it."""
    plain = unicodedata.normalize("NFKC", re.sub(r"_\{(\w+)\}", r"\1", text))
    return re.sub("[α-ω]", lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), plain)


def as_said(text: str) -> str:
    """Lower-case words with no punctuation, whether they were typed or transcribed."""
    return " ".join(re.findall(r"\w+(?:['.]\w+)*", text.lower().replace("’", "'")))
