"""What is said for the parts that are not sentences: headings, equations and listings."""

import re

from earmark.paper import Kind
from earmark.spoken import spoken_form
from earmark.spoken.abbreviations import ROMAN_VALUES
from earmark.spoken.characters import plain_characters
from earmark.spoken.latex import FORMULA, from_latex, is_linear
from earmark.spoken.symbols import unknown_symbols
from earmark_ingest.document import Block
from earmark_ingest.parts import WORD_COUNT, part_named

_NUMBERED = re.compile(
    r"(?:((?:[A-Z]\.?)?\d{1,2}(?:\.\d{1,2})*)[.):]?|([IVX]+|[A-Z])[.)]) +\|? *(?=\S)"
)
# Voices spell out words in capitals, which is right only for acronyms: those are mostly short.
_SHOUTED = re.compile(
    r"\b(?:(?![^AEIOUY\W]+\b)[^\W\d_]{5,}|(?=[A-Z]{4}\b)[^AEIOU\W]+[AEIOU][A-Z]+"
    r"|AN|AND|ARE|AS|AT|BY|FOR|HOW|IN|IS|NEW|OF|ON|OR|OUR|THE|TO|USE|USER|WHY)\b"
)
_RELATION = re.compile(r"\S.*[=<>≤≥≈≡∝∈→←~≃≜].*[^\s,.=+−-]")
_DOUBTFUL = re.compile(
    r"""[∑∏∫√∛∜⟨⟩\[]                        # print does not say how far these reach
    | \(\s*\) | [_^]\{[^\w*′+−⊤†]*\} | /\s*[})]  # a part was lost
    | (?:[^\W\d]|[}′)])\ ?\((?:[^(){}]|\{[^{}]*\}|\([^()]*\))*[+−]  # product or function: a(b + c)
    | [+−](?:[^(){}]|\{[^{}]*\}|\([^()]*\))*\)\ ?(?:[\w(′]|\^\{[^23])  # speech loses the brackets
    | (?<![\de])\^\{[a-z]\}                 # a power or an index
    | ^\w[=<>]\w+\ \w                        # only the limits of a sum
    | Σ_\{[ijkn]                            # a sum or a matrix
    | [/÷]\ ?(?:\d+[^\W\d]|[^\W\d]\w|\w(?:[_^]\{[^{}]*\})+\w)  # 1/2a: is a above or below?
    | \|.*\|.*\|""",
    re.VERBOSE,
)
_LOOSE_SPACE = re.compile(r"(?<=\b[^\W\d]) (?=\()|(?<=:) (?==)")
# A voice would say Ax as "axe".
_TWO_FACTORS = re.compile(
    r"(?<![A-Za-z])(?!Pr|Tr|Re|Im|pH|d|I[fnt]|A[st]|To|By|We|So)"
    r"(?:[A-Z](?=[a-z]\b)|[a-z](?=[A-Z]\b))(?![^{}]*\})"
)
_NEEDS_OBJECT = re.compile(r"\b(?:via|using|with|in|on|as|by|write|run|call)$")
_LONGEST_EQUATION = 220
"""Characters of speech. Nobody follows a longer one by ear."""


def say_heading(text: str, kind: Kind) -> str:
    """ "3.1 RELATED WORK" is "Section three point one. Related work."."""
    lead = ""
    if kind == "heading" and (found := _NUMBERED.match(text)):
        label = found[1] or found[2]
        number = label if label in ("C", "L") else ROMAN_VALUES.get(label, label)
        lead, text = f"Section {number}. ", text[found.end() :]
    if part_named(text):
        text = WORD_COUNT.sub("", text)
    if text.isupper():
        text = _SHOUTED.sub(lambda word: word[0].lower(), text)
        text = text[0].upper() + text[1:]
    said = spoken_form(lead) + " " + spoken_form(text) if lead else spoken_form(text)
    return said if said.endswith(("?", "!", ".")) else said.rstrip(":;") + "."


def say_equation(block: Block) -> str:
    """Read only what is sure to be right and short enough to follow; announce the rest."""
    text = _as_meant(block.text)
    if block.flat and len(text) < 4 * _LONGEST_EQUATION and _is_readable(text):
        said = spoken_form(text).rstrip(",;:.")
        if len(said) <= _LONGEST_EQUATION:
            return said + "."
    return spoken_form(f"Equation {block.label}.") if block.label else "An equation."


def before_code(spoken: str) -> str:
    """A listing is not read, so a sentence that needs it as its object is given one."""
    return f"{spoken} the code shown." if _NEEDS_OBJECT.search(spoken) else spoken


def _as_meant(text: str) -> str:
    """Print spaces a formula for the eye, and may set a dash for a minus sign."""
    if FORMULA.search(text):
        return text
    text = _LOOSE_SPACE.sub("", text.replace("–", "−").replace(" - ", " − "))
    return _TWO_FACTORS.sub(r"\g<0> ", text)


def _is_readable(text: str) -> bool:
    if FORMULA.search(text):
        return is_linear(text)
    text = plain_characters(from_latex(text))
    balanced = all(text.count(left) == text.count(right) for left, right in ("()", "{}"))
    is_whole = balanced and _RELATION.match(text) and not _DOUBTFUL.search(text)
    return bool(is_whole) and not unknown_symbols(text)
