"""Signs and Greek letters by name."""

import re
import unicodedata

from earmark.spoken.slashes import say_slashes

_SIGNS = {
    "=": "equals", "≠": "is not equal to", "≡": "is equivalent to", "≜": "is defined as",
    "≔": "is defined as", ":=": "is defined as", "==": "equals", "!=": "is not equal to",
    "∝": "is proportional to", "±": "plus or minus",
    "∓": "minus or plus", "+": "plus", "−": "minus", "×": "times", "÷": "over", "·": "times",
    "%": "percent", "‰": "per mille", "&": "and", "@": "at", "°": "degrees", "∞": "infinity",
    "∈": "in", "∉": "not in", "⊂": "is a subset of", "⊆": "is a subset of", "⊃": "contains",
    "⊇": "contains", "∪": "union", "∩": "intersect", "∅": "the empty set", "∖": "minus",
    "∀": "for all", "∃": "there exists", "¬": "not", "∧": "and", "∨": "or", "∂": "partial",
    "∇": "the gradient of", "→": "to", "⟶": "to", "->": "to", "↦": "maps to", "←": "gets",
    "⇒": "implies", "⟹": "implies", "=>": "implies", "⇔": "if and only if", "↔": "to and from",
    "⟺": "if and only if", "⇌": "is in equilibrium with", "↑": "up", "↓": "down", "′": "prime",
    "⊕": "circle plus", "⊗": "tensor", "⊙": "element-wise times", "∘": "composed with",
    "⊥": "perpendicular to", "⋂": "intersect", "⇐": "follows from", "◦": "degrees",
    "⊤": "transpose", "§": "section", "§§": "sections", "¶": "paragraph", "©": "copyright",
    "ħ": "h bar", "¢": "cents",
    "$": "dollars", "€": "euros", "£": "pounds", "₹": "rupees", "✓": "yes",
    "C#": "C sharp", "⌊": "the floor of", "⌈": "the ceiling of", "⌋": ",", "⌉": ",",
    "′′": "double prime",
    "✔": "yes", "✗": "no", "✘": "no", "Å": "angstroms", "♂": "male", "♀": "female", "#": "number",
}  # fmt: skip
# After a variable these are verbs ("p is less than 0.05"), and elsewhere not ("aged over 65").
_COMPARISONS = {
    "<": "less than", ">": "greater than", "≤": "less than or equal to", "<=": "at most",
    "≥": "greater than or equal to", ">=": "at least", "≪": "much less than", "≈": "approximately",
    "<<": "much less than", "≫": "much greater than", ">>": "much greater than", "~": "about",
    "≃": "approximately", "≅": "approximately", "≲": "at most about", "≳": "at least about",
}  # fmt: skip
_BEFORE_A_FIGURE = {">": "more than", "≥": "at least", "≤": "at most"}
_GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
}
_NAMES = _SIGNS | _GREEK
_KNOWN = frozenset("".join([*_NAMES, *_COMPARISONS, "√∛∜∑∏∫⋃|‖⟨⟩†‡•–—‘’“”„«»®¿¡"]))

_SIGN = re.compile(
    "|".join(re.escape(sign) for sign in _NAMES | _COMPARISONS if len(sign) > 1)
    + "|[{}]".format("".join(re.escape(sign) for sign in _NAMES | _COMPARISONS if len(sign) == 1))
)
_END_OF_A_SIGN = re.compile(f"[{re.escape(''.join(sign[-1] for sign in _NAMES | _COMPARISONS))}]")
_UNUSUAL = re.compile(r"[^\w -~]")
_TAG = re.compile(r"<(/?[A-Za-z][\w-]*)/?>")
_VARIABLE = re.compile(r"(?:(?<![^\W\d])[^\W\d]|(?<![^\W\d])[^\W\d] \w+|squared|[)′]) *$")
_LONE_LETTER = re.compile(r" ?[^\W\da](?![^\W\d]|-)")
_DISTRIBUTION = re.compile(r" ?(?:[A-Z][A-Za-z]*|t)(?: \w+)? +of ")
_MINUS = re.compile(
    r"""[-–](?:
        (?<![^\s(\[=<>≤≥≈~].)(?=\.?\d)                        # to -0.5
      | (?:(?<==.)|(?<==\ .))(?=[^\W\d]\b)                     # = -y
      | (?<=\b[nktijN].)(?=[12]\b)                            # n-1
      | (?:(?<=\b[b-zα-ω]\ .)|(?<=\d\ .))(?=\ (?:\d|[b-zα-ω]\b))   # x - y
      | (?<=\([A-Z]\ .)(?=\ \w\))                              # (N – 1)
      | (?<=\w\ .)(?=\ [b-zα-ω]\)))                           # (max – n)""",
    re.VERBOSE,
)
_TIMES_HINT = re.compile(r"[*×x](?<![^0-9]x)")
_BY = re.compile(
    r"×(?:(?<=\d×)|(?<=\d ×)) ?"
    r"(?=\d+(?:\.\d+)?+(?! ?=| to the power|\d| \w*(?:gram|liter|second|minute|hour)))"
)
_SHAPE = re.compile(r"×(?= ?\w(?: \w)?(?: [a-z]+){0,2} (?:matri(?:x|ces)|grid|array)\b)")
_PRODUCT = re.compile(r"\*(?:(?<=[\w)] \*)(?= [\w({])|(?<=[\w)]\*)(?=[\w(]))")
_TIMES = re.compile(r"x(?<=\dx)(?= (?:\w+er|more|less|speed|as|the|fewer|improvement|increase))")
_STAR = re.compile(r"\*(?<=\b[^\W\d]\*)")
_BAR = re.compile(r"(?<=[\w)]) ?\| ?(?=[\w(])(?![^ ]*⟩)")
_BRAKET = re.compile(r"⟨([^|⟨⟩]{1,20})\|([^|⟨⟩]{1,20})⟩")
_KET = re.compile(r"\|([^|⟩]{1,20})⟩")
_DOTS = r"(?:\. ?\. ?\.|· ?· ?·|⋯)"
_ELLIPSIS = re.compile(rf",\s*{_DOTS}\s*,?")
_ENDLESS = re.compile(
    rf"(?:,| [+<≤])\s*{_DOTS}(?=\s*[)}}]|\.?$| [A-Z][a-z]+ [a-z]"
    r"| ?,? (?!(?:log|exp|max|min)\b)(?:[a-z]{3,}|be|is|of|in|we) (?!of ))"
)
_SERIES = re.compile(rf"([=+−×<≤]) ?{_DOTS} ?\1")


def unknown_symbols(text: str) -> list[str]:
    """Those of `plain_characters(text)` that have no name here, and so are left unsaid."""
    return [] if text.isascii() else [sign for sign in _UNUSUAL.findall(text) if sign not in _KNOWN]


def say_symbols(text: str) -> str:
    if "-" in text or "–" in text:
        text = _MINUS.sub("−", text)
    if ".." in text or ". ." in text or "·" in text or "⋯" in text:
        text = _ELLIPSIS.sub(", up to ", _ENDLESS.sub(_and_so_on, text))
        text = _SERIES.sub(r"\1 and so on up to ", text)
    if _TIMES_HINT.search(text):
        text = _SHAPE.sub(" by ", text if "=" in text else _BY.sub(" by ", text))
        text = _STAR.sub(" star ", _TIMES.sub(" times", _PRODUCT.sub(" × ", text)))
    if "<" in text:
        text = _TAG.sub(r" \1 ", text)
    if "/" in text:
        text = say_slashes(text)
    if "|" in text:
        text = _BRAKET.sub(r" the inner product of \1 and \2 ", text)
        text = _BAR.sub(" given ", _KET.sub(r" ket \1 ", text))
    return _SIGN.sub(_name, text) if _END_OF_A_SIGN.search(text) else text


def _and_so_on(dots: re.Match[str]) -> str:
    is_last = dots.string[dots.end() : dots.end() + 2].isupper()
    return ", and so on." if is_last else ", and so on,"


def _name(found: re.Match[str]) -> str:
    sign, text, (start, end) = found[0], found.string, found.span()
    if sign == "Å" and text[end : end + 1].isalpha():
        return sign
    if sign in _COMPARISONS:
        return f" {_comparison(sign, text[max(start - 20, 0) : start], text[end : end + 20])} "
    if sign == "→" and text[end : end + 2].strip()[:1] in ("0", "1", "∞"):
        return " goes to "
    before = "" if text[start - 1 : start] == "-" else " "
    after = "" if text[end : end + 1] in ("-", "’", "'") else " "
    has_both_cases = sign in _GREEK and sign.isupper() and sign.lower() in text
    return f"{before}{'capital ' * has_both_cases}{_NAMES[sign]}{after}"


def _comparison(sign: str, before: str, after: str) -> str:
    name = _COMPARISONS[sign]
    if sign == "~" and _DISTRIBUTION.match(after):
        return "is distributed as"
    follows_variable = _VARIABLE.search(before) and not before.endswith(" a ")
    leads_to_variable = before.rstrip()[-1:] not in ",:" and _LONE_LETTER.match(after)
    if not follows_variable and not leads_to_variable:
        return _BEFORE_A_FIGURE.get(sign, name)
    return "goes as" if sign == "~" and after.strip()[:1].isalpha() else f"is {name}"
