"""The structure of a formula: scripts, roots, sums, functions, bars and intervals."""

import re

_LETTER = r"[A-Za-zα-ωΑ-Ω]"
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_OPERATORS = {"∑": "sum", "Σ": "sum", "∏": "product", "∫": "integral", "⋃": "union", "lim": "limit"}
_MARKS = {
    "*": " star ", "†": " dagger ", "′": " prime ", "'": " prime ", "′′": " double prime ",
    "T": " transpose ", "⊤": " transpose ", "∘": " degrees ", "◦": " degrees ", "⊥": " perp ",
    "+": " plus ", "−": " minus ", "-": " minus ", "–": " minus ", "®": "", "TM": "",
    "st": "st", "nd": "nd", "rd": "rd", "th": "th",
}  # fmt: skip
_FUNCTIONS = "log|ln|exp|sin|cos|tan|tanh|max|min|softmax|sigmoid|ReLU|Pr|Tr|tr|Var|Cov|det|argmax"

_HINT = re.compile(r"[_^√∑∏∫|‖\[]|\S\(|!")
_LIMITS = re.compile(
    rf"(∑|Σ(?=_\{{[^{{}}]*[=∈])|∏|∫|⋃|\blim(?=_)) ?(?:\^{_BRACED})? ?(?:_{_BRACED})?(?:\^{_BRACED})?"
)
_ROOT = re.compile(r"√ ?(?:\(((?:[^()]|\([^()]*\))*)\))?")
_CALL = re.compile(
    rf"((?<![^\W\d]){_LETTER}(?:[_^]\{{[^{{}}]*\}}|′|-hat)*|\b(?:{_FUNCTIONS})(?:_\{{\w+\}})?)"
    r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))+)\)"
)
_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")
_SUBSCRIPT_AFTER_POWER = re.compile(r"(\^\{[^{}]*\})(_\{[^{}]*\})")
_BARS = re.compile(r"(‖|\|\||\|)(?=\S)([^|‖]{1,40})(?<=[^\s(,])\1")
_BOUND = r"[-−+]?(?:\d+(?:\.\d+)?|∞|\d?[A-Za-zπ])"
_INTERVAL = re.compile(rf"(?<![\w}}])(?:\[|(?<=∈ )\()({_BOUND}), ?({_BOUND})[\])]")
_FACTORIAL = re.compile(r"(?<=\b[nkmN])!")
_ION = re.compile(r"\d?[+−–-]")
_HAS_OPERATOR = re.compile(r"\w ?[-+−/] ?\w|\} ?[-+−/]")
_INDICES = re.compile(r"[b-df-hj-np-tv-xz]{2,3}|i[jkt]k?|[jk]i|x[yz]|yz")
_DEEPEST = 4


def say_maths(text: str) -> str:
    if not _HINT.search(text):
        return text
    text = _INTERVAL.sub(r"\1 to \2", text)
    text = _FACTORIAL.sub(" factorial ", text)
    text = _LIMITS.sub(_limits, text)
    text = _ROOT.sub(lambda root: f" the square root of {_closed(root[1] or '')}", text)
    text = _BARS.sub(_bars, _calls(text))
    text = _SUBSCRIPT_AFTER_POWER.sub(r"\2\1", text)
    for _ in range(_DEEPEST):
        text, found = _SCRIPT.subn(_script, text)
        if not found:
            break
    return text


def _closed(part: str) -> str:
    """A pause tells the listener where a part with several terms ends."""
    return f"{part}, " if _HAS_OPERATOR.search(part) else part


def _limits(found: re.Match[str]) -> str:
    low, high = found[3], found[2] or found[4]
    name = _OPERATORS[found[1]]
    if low and high:
        return f" the {name} from {low} to {high} of "
    if name == "limit":
        return f" the limit as {(low or '').replace('→', ' goes to ')} of "
    return f" the {name} over {low} of " if low else f" the {name} of "


def _calls(text: str) -> str:
    return _CALL.sub(_call, text)


def _call(found: re.Match[str]) -> str:
    name, argument = found[1], _calls(found[2])
    if re.search(r"[a-z]{4} [a-z]{3}", found[2]):
        return found[0]
    if name[0] == "O":
        return f"order {_closed(argument)} "
    if found.string.startswith("^", found.end()):
        return f"{name} of ({argument})"
    is_product = _HAS_OPERATOR.search(argument) and argument.startswith("1")
    return f"{name} {'times' if is_product else 'of'} {_closed(argument)} "


def _bars(found: re.Match[str]) -> str:
    is_set = len(found[2]) == 1 and found[2].isupper()
    name = "norm" if found[1] != "|" else "size" if is_set else "magnitude"
    return f" the {name} of {_closed(found[2])}"


def _script(found: re.Match[str]) -> str:
    """Ends with a space only where a word follows, so that a further script finds its base."""
    script = found[2].strip().replace("-", "−") if len(found[2]) < 6 else found[2]
    before = found.string[max(found.start() - 60, 0) : found.start()]
    space = " " * found.string[found.end() : found.end() + 1].isalnum()
    if found[1] == "_":
        return f" {_spelled(script)}{space}"
    if script in _MARKS and not (script == "T" and before[-1:].isdigit()):
        return _MARKS[script]
    if _ION.fullmatch(script):
        return f" {script[:-1]} {_MARKS[script[-1]]}"
    if not before[-1:].strip("( "):
        return f" {script} "
    return f"{_power(before, script)}{space}"


def _spelled(script: str) -> str:
    return " ".join(script) if _INDICES.fullmatch(script) else script.replace(",", " ")


def _power(base: str, script: str) -> str:
    group = base[base.rfind("(") :] if base.endswith(")") else ""
    whole = " all" * bool(_HAS_OPERATOR.search(group))
    is_ten = re.search(r"(?<![\d.])10$", base)
    if script in ("2", "3") and not is_ten:
        return f"{whole} {'squared' if script == '2' else 'cubed'} "
    if script == "−1" and base[-1].isupper():
        return " inverse "
    is_power = re.search(r"[\d)]$|\be$", base) or re.match(r"[-−–\d]|[nkp]$|.*[×/]", script)
    if is_power and not script.startswith("("):
        return f"{whole} to the power of {_closed(script)}"
    return f" {_spelled(script.strip('()'))}"
