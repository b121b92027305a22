"""The structure of a formula: scripts, roots, sums, functions, bars and intervals."""

import re

from earmark.spoken.numbers import fraction

_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_OPERATORS = {
    "∑": "sum", "Σ": "sum", "∏": "product", "∫": "integral", "⋃": "union", "⋂": "intersection",
    "lim": "limit",
}  # fmt: skip
_MARKS = {
    "*": " star ", "†": " dagger ", "′": " prime ", "'": " prime ", "′′": " double prime ",
    "T": " transpose ", "⊤": " transpose ", "∘": " degrees ", "◦": " degrees ", "⊥": " perp ",
    "+": " plus ", "−": " minus ", "-": " minus ", "–": " minus ", "®": "", "TM": "",
    "st": "st", "nd": "nd", "rd": "rd", "th": "th",
}  # fmt: skip
_ROOTS = {"√": "square", "∛": "cube", "∜": "fourth"}
_FUNCTIONS = frozenset("log ln exp sin cos tan tanh max min softmax sigmoid ReLU Pr Tr det".split())

_HINT = re.compile(
    r"""[_^√∛∜∑∏∫|‖\[!()/](?:
        (?<![()/]) | (?<=\S\() | (?<=[=+−×·/÷∈]\ \() | (?<=\))\ ?[−×·/÷] | (?<=/)\w+\ [+−])""",
    re.VERBOSE,
)
_OPERATOR_SIGN = re.compile("[∑Σ∏∫⋃⋂]")
_LIMITS = re.compile(
    r"(∑|Σ(?=_\{[^{}]*[=∈]|_\{[ijkn]\} ?\w_\{[ijkn]+\})|∏|∫|⋃|⋂|\blim(?=_)) ?"
    rf"(?:\^{_BRACED})? ?(?:_{_BRACED})?(?:\^{_BRACED})?"
)
_ROOT = re.compile(r"((?<=\d) ?|(?<=\b[^\W\d]))?([√∛∜]) ?(?:\(((?:[^()]|\([^()]*\))*)\))?")
_INSIDE = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))+"
_CALL = re.compile(
    rf"(?<![^\W\d])(?P<name>[^\W\d_]++)(?P<scripts>(?:[_^]{_BRACED}|′|-hat)*+)"
    rf"(?:(?<=\b[B-Z]) (?=\([^()]*_\{{))?\((?P<argument>{_INSIDE})\)"
)
_OPENS_A_CALL = re.compile(r"\((?:(?<=\S.)|(?<=\b[B-Z] .))")
_GROUP = re.compile(r"\(([^()]{3,60})\)")
_OPERATOR = "=+−×·/÷*⊙⊗"
_PROSE = re.compile(r"[A-Za-z]{4} [a-z]{2}|[a-z]{2} [A-Za-z]{4}")
_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")
_SUBSCRIPT_AFTER_POWER = re.compile(r"(\^\{[^{}]*\})(_\{[^{}]*\})")
_INDEX_RANGE = re.compile(rf"_\{{(\w) ?= ?(\w)\}}\^{_BRACED}")
_UPPER_INDEX = re.compile(r"(_\{[^{}]*\})\^\{([01ijnkp])\}")
_LATER_UPPER_INDEX = re.compile(r"(_\{[^{}]*\})\^\{([23])\}")
_UNEVEN_ERROR = re.compile(r"_\{(?<=\d_\{)[−-]([\d.]+)\}\^\{\+([\d.]+)\}")
_QUOTIENT = re.compile(r"[/÷√] ?[^\W_]+(?:-[a-z]{3,5})?(?:[_^]\{[^{}]*\})*(?= [+−] )")
_BARS = re.compile(
    r"(?P<bar>‖|\|{2,3}|(?<![^\W\d])\|)(?=\S)(?P<inside>[^|‖]{1,40})(?<=[^\s(,])(?P=bar)"
    r"(?:_\{(?P<kind>[^{}]*)\}|(?![^\W_]))(?P<squared>\^\{2\})?"
)
_NORMS = {"F": "Frobenius", "1": "L 1", "2": "L 2", "p": "L p", "∞": "infinity"}
_EXPECTATION = re.compile(rf"\bE(?:_{_BRACED})? ?\[(?!\d+\])((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_SQUARE_CALL = re.compile(r"\b((?i:var|cov)|Pr)\[([^\[\]]+)\]")
_BOUND = r"[-−+]?(?:\d+(?:\.\d+)?%?|\.\d+|∞|\d?[A-Za-zπ])"
_INTERVAL = re.compile(rf"(?:(∈ ?[\[(])|(?<![\w}}])\[)({_BOUND})[,;] ?({_BOUND}) ?[\])]")
# Once its terms are words, this slash could not be told from the one in "input/output".
_DIVISION = re.compile(
    r"/(?:(?<=[\w*′]\}/)|(?<=\} /)|(?<=\)/)(?=\()|(?= ?(?:[√∑∏∫|‖]|\w+[_^]\{\w|\w+\()))"
)
_ION_PAIR = re.compile(r"/(?<=[+−]\}/)(?=[A-Z][a-z]?\^)")
_FACTORIAL = re.compile(r"!(?:(?<=\b[nkmN]!)|(?<=[\d}]\)!))")
_TWO_FACTORS = re.compile(r"\b([a-z])([a-z]\^\{[23]\})")
_CHARGE = re.compile(r"\d?[+−–-](?:/[+−–-])?")
_HAS_OPERATOR = re.compile(r"\w {0,2}[-+−/÷] ?[\w√]|\} ?[-+−/÷]")
_INDICES = re.compile(r"(?!in$|min|lim|int|lin|lik|pi$)(?:[b-df-hj-np-tv-z]{2,3}|[i-npqt]{2,3})")
_NEXT_TERM = re.compile(r" ?[+−×·÷]")
_EXTREMUM = re.compile(r"_\{(?:(?<=\bm(?:in|ax)_\{)|(?<=argm(?:in|ax)_\{))([^{}]*)\}(?= ?[^\s,.)])")
_GRADIENT = re.compile(rf"∇_{_BRACED}")
_BINOMIAL = re.compile(r"\(\^\{([^{}]+)\}_\{([^{}]+)\}\)")
_PAIR = re.compile(r"(?<![^ {])(\d)\|(?=\d(?![\w|)]))")
_AFTER_A_TICK = re.compile(r"(?:indicates|denotes|means|marks|shows)\b")
_DEEPEST = 4


def say_maths(text: str) -> str:
    if not _HINT.search(text):
        return text
    text = _ION_PAIR.sub(" ", text)
    text = _BINOMIAL.sub(r"(\1 choose \2)", text) if "(^" in text else text
    text = _PAIR.sub(r"\1 bar ", text) if "|" in text else text
    text = _INTERVAL.sub(_interval, text) if "[" in text or "∈" in text else text
    text = _FACTORIAL.sub(" factorial ", _DIVISION.sub("÷", text))
    text = _TWO_FACTORS.sub(r"\1 \2", text) if "^" in text else text
    text = _LIMITS.sub(_limits, text) if "lim_" in text or _OPERATOR_SIGN.search(text) else text
    text = _EXTREMUM.sub(r" over \1 of ", text) if "_" in text else text
    if "∇" in text:
        text = _GRADIENT.sub(r" the gradient with respect to \1 of ", text)
    if "[" in text:
        text = _SQUARE_CALL.sub(r"\1(\2)", _EXPECTATION.sub(_expectation, text))
    if "}_" in text or "}^" in text:
        text = _UNEVEN_ERROR.sub(r" plus \2, minus \1,", subscripts_first(text))
    text = _calls(_QUOTIENT.sub(lambda found: f"{found[0]},", text))
    text = _ROOT.sub(_root, text) if any(sign in text for sign in _ROOTS) else text
    text = _BARS.sub(_bars, text) if "|" in text or "‖" in text else text
    text = _GROUP.sub(_group, text)
    return _scripts(text) if "{" in text else text


def _scripts(text: str) -> str:
    if "}^" in text:
        text = _INDEX_RANGE.sub(r" for \1 from \2 to \3 ", text)
        if "}^{1}" in text:  # Nobody writes a first power, so these count too.
            text = _LATER_UPPER_INDEX.sub(r"\1_{\2}", text)
        text = _UPPER_INDEX.sub(r"\1_{\2}", text)
    for _ in range(_DEEPEST):
        text = _SCRIPT.sub(_script, text)
        if "{" not in text:
            break
    return text


def subscripts_first(text: str) -> str:
    """Print stacks them, so either may come first in the text. Speech has one order."""
    return _SUBSCRIPT_AFTER_POWER.sub(r"\2\1", text)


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
    low = low and low.replace(">", " greater than ").replace("<", " less than ")
    return f" the {name} over {low} of " if low else f" the {name} of "


def _calls(text: str) -> str:
    return _CALL.sub(_call, text) if _OPENS_A_CALL.search(text) else text


def _call(found: re.Match[str]) -> str:
    name, argument = found["name"] + found["scripts"], _calls(found["argument"])
    has_variable = re.search(r"\b[^\W\d]\b|_\{|·", found["argument"]) and argument not in (
        "s",
        "es",
    )
    is_function = len(found["name"]) == 1 or found["name"] in _FUNCTIONS or has_variable
    if not is_function or _PROSE.search(found["argument"]):
        return f"{name}({argument})"
    if not argument.strip("·.*, "):
        return f"{name} "
    if "KL" in name:
        argument = argument.replace("||", "‖").replace("‖", " relative to ")
    if name == "O":
        return f"order {_closed(argument)} "
    is_factor = len(found["name"]) == 1 and (
        found["name"] in "abckmnvwxyzαβλ" or argument[0] == "1"
    )
    is_product = is_factor and re.search(r"\w\}? ?[+−](?![^{]*\})", argument)
    if is_product or found.string.startswith("^", found.end()):
        return f"{name} {'×' if is_product else 'of'} ({argument})"
    if ", N" in argument and "=" in argument:
        return f"{name} of {argument}, "
    closes_bars = found.string.startswith(("|", "‖"), found.end())
    return (
        f"{name} of {argument.rstrip(', ')}" if closes_bars else f"{name} of {_closed(argument)} "
    )


def _group(found: re.Match[str]) -> str:
    """Brackets that hold a sum together, beside an operator, must be heard."""
    before = found.string[max(found.start() - 2, 0) : found.start()].strip()[-1:]
    after = found.string[found.end() : found.end() + 2].strip()[:1]
    is_operand = any(sign and sign in _OPERATOR for sign in (before, after))
    if not is_operand or after == "^" or _PROSE.search(found[1]) or "=" in found[1]:
        return found[0]
    is_sum = re.search(r"[\w}] ?[+−] ?\w|\b[a-z] ?[-–] ?\w\b", found[1])
    return f" the quantity {found[1]}, " if is_sum else found[0]


def _root(found: re.Match[str]) -> str:
    if found[0] == "√ " and _AFTER_A_TICK.match(found.string, found.end()):
        return " a tick "
    times, terms = "" if found[1] is None else " times", found[3] or ""
    whole = "the quantity " if re.search(r"[\w})] ?[+−] ?\w", terms) and terms[0] != "(" else ""
    return f"{times} the {_ROOTS[found[2]]} root of {whole}{_closed(terms)}"


def _interval(found: re.Match[str]) -> str:
    if found[1]:
        return f" between {found[2]} and {found[3]}"
    text, (start, end) = found.string, found.span()
    is_beside_to = text.endswith((" to ", "→ "), 0, start) or text.startswith((" to ", " →"), end)
    is_named = text.endswith(("interval ", "range "), 0, start)
    return f" {'the interval ' * (is_beside_to and not is_named)}{found[2]} to {found[3]}"


def _bars(found: re.Match[str]) -> str:
    inside, kind = found["inside"], found["kind"] or ""
    is_set = len(inside) == 1 and inside.isupper()
    name = "norm" if found["bar"] != "|" or kind else "size" if is_set else "magnitude"
    squared = "squared" if found["squared"] else ""
    operand = "" if inside.strip() == "·" else f"of {_closed(inside)}"
    return f" the {squared} {_NORMS.get(kind, kind)} {name} {operand} "


def _expectation(found: re.Match[str]) -> str:
    over = f" over {found[1].replace('~', ' drawn from ')}" if found[1] else ""
    return f" the expectation{over} of {_closed(found[2])} "


def _script(found: re.Match[str]) -> str:
    """Ends with a space only where a word follows, so that a further script finds its base."""
    script = found[2].strip().replace("-", "−") if len(found[2]) < 6 else found[2]
    before = found.string[max(found.start() - 60, 0) : found.start()]
    after = found.string[found.end() : found.end() + 1]
    if script == "th" and before[-1:].isalpha():
        return "-th"
    if found[1] == "_":
        return _subscript(script) + " " * after.isalnum()
    if script in _MARKS and not (script == "T" and before[-1:].isdigit()):
        return _MARKS[script]
    if _CHARGE.fullmatch(script):
        return " " + "".join(_MARKS.get(sign, sign) for sign in script.replace("/", ""))
    if not any(map(str.isalnum, script)) and script != "∞":
        return " "
    if script == "−1" and before[-1:].isalpha() and found.string.startswith(" of ", found.end()):
        return " inverse "
    is_element = after == "H" if script in ("2", "3") else after.isupper()
    is_isotope = script.isdecimal() and is_element and before[-2:].isalpha()
    if is_isotope or not before[-1:].strip("( "):
        return f" {script} "
    power = _power(before, script)
    # With no pause, 2ⁿ + 1 would be heard as all one power.
    runs_on = "power" in power and _NEXT_TERM.match(found.string, found.end())
    return power + ("," if runs_on else " " * after.isalnum())


def _subscript(script: str) -> str:
    if script == "*":
        return " star "
    is_sum = re.fullmatch(r"\w ?[+−] ?\w", script)
    return f" sub {script}," if is_sum else f" {_spelled(script)}"


def _spelled(script: str) -> str:
    if _INDICES.fullmatch(script):
        return " ".join(script)
    return re.sub(r"(?<!\d),", " ", script).replace(":", " to ")


def _power(base: str, script: str) -> str:
    group = base[base.rfind("(") :] if base.endswith(")") else ""
    whole = " all" * bool(_HAS_OPERATOR.search(group))
    is_ten = re.search(r"(?<![\d.])10$", base)
    if script in ("2", "3") and not is_ten:
        return f"{whole} {'squared' if script == '2' else 'cubed'} "
    if script == "−1" and (base[-1].isupper() or re.search(r"\b[A-Z] of \([^()]*\)$", base)):
        return " inverse "
    if re.search(r"∈ ?[RC]$", base):
        return f" to the {script.replace('×', ' by ')}"
    if root := re.fullmatch(r"(−?)([1-9])/([2-9])", script):
        return f"{whole} to the power of {root[1]}{fraction(int(root[2]), int(root[3]))} "
    is_number = re.search(r"(?:\b\d+|\)|\d\}|\be)$", base)
    is_exponent = script[0].isdigit() and not re.search("[a-z]{4}$", base)
    is_power = is_number or is_exponent or re.match(r"[-−–]|[nkpαβγ]$|.*[×/÷]", script)
    if is_power and not _is_index(base, script):
        return f"{whole} to the power of {_closed(script)}"
    return f" {_spelled(script.strip('()').replace('*', ' star '))}"


def _is_index(base: str, script: str) -> bool:
    """Brackets mark an index, as on the i-th example. A number has none, but can have a note."""
    if re.search(r"(?<![\w{])\d+$", base):
        return bool(re.fullmatch(r"\(\w\)", script))
    if re.search(r"\be$", base):
        return bool(re.fullmatch(r"\(\w(?: ?[+−] ?1)?\)", script))
    return script.startswith("(")
