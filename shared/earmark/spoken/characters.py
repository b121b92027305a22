"""One spelling for each thing that print has many spellings of."""

import re
import unicodedata
from functools import lru_cache

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀ"
LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ"

_SUPERSCRIPT = re.compile(f"[{RAISED}][{RAISED}]*(?:[.·][{RAISED}]+)?")
_SUBSCRIPT = re.compile(f"[{LOWERED}][{LOWERED}]*")
_TYPED_POWER = re.compile(
    r"(?<=[\w)}])\^(?:\(((?:[^()]|\([^()]*\)){1,30})\)|([-−]?\d+(?:\.\d+)?|-?[A-Za-z]+|\*))"
)
# TeX builds each from two signs.
_LONG_ARROWS = {"−→": "→", "←−": "←", "←→": "↔", "=⇒": "⇒", "⇐=": "⇐", "⇐⇒": "⇔"}
_LONG_ARROW = re.compile("|".join(_LONG_ARROWS))
_UNUSUAL = re.compile(r"[^ -~]")
_NOT_PLAIN = re.compile(r"[^ -~–—‘’“”]")
_SAME = {
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("∼˜", "~"),
    **dict.fromkeys("⋅∙", "·"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("∗⋆", "*"),
    **dict.fromkeys("⩽≦", "≤"),
    **dict.fromkeys("⩾≧", "≥"),
    "‒": "–",
    "ɛ": "ε",
    **dict.fromkeys("º˚", "°"),
    "´": "’",
    "∣": "|",
    "∥": "‖",
    "∆": "Δ",
    "∶": ":",
    "″": "′′",
    "™": "",
    "―": "—",
    "ı": "i",
}
# An accent on a lone letter is mathematics. Those that words use too, as on à, are left alone.
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot"}
_ACCENT = re.compile(
    r"[\u0302-\u0305\u0307](?:(?<=[α-ω].)|(?<=[^\W\d_].)(?<![^\W_α-ω]..))(?![a-z])"
)
# A PDF may give the arrow before its letter or after it.
_ARROW = re.compile(r"(?<![^\W\d_])\u20d7([^\W\d_])|([^\W\d_])\u20d7")
_LOOSE_HAT = re.compile(r"ˆ ?([^\W\d_])|([^\W\d_])ˆ")


def plain_characters(text: str) -> str:
    """Also writes every raised or lowered run in braces, as in 10^{−9} and x_{1}."""
    if "^" in text:
        text = _TYPED_POWER.sub(lambda power: f"^{{{power[1] or power[2]}}}", text)
    if not _NOT_PLAIN.search(text):
        return text
    text = _SUBSCRIPT.sub(_in_braces, _SUPERSCRIPT.sub(_in_braces, text))
    if "ϑ" in text and "θ" in text:
        text = text.replace("ϑ", " script θ")
    text = _LONG_ARROW.sub(lambda found: _LONG_ARROWS[found[0]], text)
    text = _UNUSUAL.sub(lambda found: _plain(found[0]), text)
    if "ˆ" in text:
        text = _LOOSE_HAT.sub(lambda found: f"{found[1] or found[2]}-hat", text).replace("ˆ", "")
    text = unicodedata.normalize("NFD", text)
    text = _ACCENT.sub(lambda found: f"-{_ACCENTS[found[0]]}", text)
    if "\u20d7" in text:
        text = _ARROW.sub(lambda found: f" vector {found[1] or found[2]}", text)
    return unicodedata.normalize("NFC", text)


def _in_braces(run: re.Match[str]) -> str:
    mark = "^" if run[0][0] in RAISED else "_"
    return f"{mark}{{{unicodedata.normalize('NFKC', run[0])}}}"


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf"):
        return ""
    if unicodedata.decomposition(character).startswith("<fraction>"):
        return " " + unicodedata.normalize("NFKC", character).replace("⁄", "/")
    return unicodedata.normalize("NFKC", character).strip()
