"""LaTeX as the symbols that it would print, which the later stages then say."""

import re
import unicodedata
from collections import deque


def _table(entries: str) -> dict[str, str]:
    return {name: entry.split()[-1] for entry in entries.split(";") for name in entry.split()[:-1]}


_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi chi psi omega"""
_SYMBOLS = _table(
    """times ×; cdot ·; div ÷; pm ±; mp ∓; le leq leqslant ≤; ge geq geqslant ≥; ne neq ≠;
    lt <; gt >; ll ≪; gg ≫; approx ≈; sim ~; simeq cong ≃; equiv ≡; propto ∝; lesssim ≲; gtrsim ≳;
    triangleq coloneqq ≜; in ∈; notin ∉; subset ⊂; subseteq ⊆; supset supseteq ⊃; cup ∪; cap ∩;
    bullet •; bigcap ⋂;
    bigcup ⋃; setminus backslash ∖; emptyset varnothing ∅; forall ∀; exists ∃; neg lnot ¬;
    land wedge ∧; lor vee ∨; partial ∂; nabla ∇; infty ∞; sum ∑; prod ∏; int ∫; hbar ħ; ell l;
    to rightarrow longrightarrow →; leftarrow gets ←; Rightarrow implies Longrightarrow ⇒;
    iff Leftrightarrow ⇔; leftrightarrow ↔; mapsto ↦; uparrow ↑; downarrow ↓; oplus ⊕; otimes ⊗;
    odot ⊙; circ ∘; degree °; perp bot ⊥; top intercal ⊤; prime ′; dagger dag †; ast star *; S §;
    dots ldots cdots dotsc ...; mid vert lvert rvert |; Vert lVert rVert parallel | ‖; colon :;
    langle ⟨; rangle ⟩; lbrace { (; rbrace } ); lbrack [; rbrack ]; % %; & &; # #; $ $; \\ ,"""
) | {
    spelling: unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
    for name in _GREEK.split()
    for spelling, case in ((name, "SMALL"), (f"var{name}", "SMALL"), (name.title(), "CAPITAL"))
}
_SHAPES = {
    **dict.fromkeys(["hat", "widehat"], "{}-hat"),
    **dict.fromkeys(["bar", "overline"], "{}-bar"),
    **dict.fromkeys(["tilde", "widetilde"], "{}-tilde"),
    **dict.fromkeys(["vec", "overrightarrow", "overleftarrow"], " vector {}"),
    **dict.fromkeys(["label", "tag", "hspace", "vspace", "phantom", "begin", "end", "color"], " "),
    **dict.fromkeys(
        "mathbf mathcal mathbb mathsf mathfrak mathscr boldsymbol bm pmb underline".split(), "{}"
    ),
    **dict.fromkeys(["ref", "eqref", "pageref"], " "),
    "dot": "{}-dot",
    "ddot": "{}-double-dot",
    "binom": " {} choose {} ",
    "pmod": " mod {} ",
}
_WORDS_INSIDE = frozenset(
    """text textrm textbf textit texttt textsc textsf textnormal mathrm mathit mathtt operatorname
    mbox emph url""".split()
)
_SILENT = frozenset(
    """left right big Big bigg Bigg bigl bigr Bigl Bigr limits nolimits displaystyle textstyle quad
    qquad nonumber notag rm bf it cal tt sf em small mathop , ; : ! _""".split()
) | {" "}
_NAMED = _table(
    """log log; ln ln; exp exp; sin sine; cos cosine; tan tan; tanh tanh; max max; min min; lim lim;
    arg arg; argmax argmax; argmin argmin; sup sup; inf inf; det det; Pr Pr; mod bmod mod; not not;
    lfloor floor-of; lceil ceiling-of; rfloor rceil ,"""
)
_FRACTIONS = ("frac", "dfrac", "tfrac", "nicefrac")
_KNOWN = {*_SYMBOLS, *_SHAPES, *_WORDS_INSIDE, *_SILENT, *_NAMED, *_FRACTIONS, "sqrt"}
_DEEPEST = 24

# Two prices are no formula, which holds no prose and has no digit after its end.
FORMULA = re.compile(
    r"\$\$(.+?)\$\$|\\\((.+?)\\\)|\\\[(.+?)\\\]"
    r"|(?<!\\)\$(?! ?\d[\d.,]*[kKMB]? [a-z]{2}|[^$\\{]{0,300}[a-z]{3} [a-z]{2})"
    r"((?= ?[\d.])[^$]{1,600}(?=\$(?!\d))|(?! ?[\d.])[^$]{1,600})\$",
    re.DOTALL,
)
_BARE_COMMAND = re.compile(r"\\(?:[A-Za-z]+|[%&#$_])(?:[_^]?\{(?:[^{}]|\{[^{}]*\})*\})*")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[A-Za-z]+|.", re.DOTALL)
_ROWS = re.compile(r"\\begin\{(?:\w*matrix|cases|array)")
_GRID = re.compile(r"\\begin\{(?!equation|align|split|gather)|\\\\|\\(?:over|under)(?:set|brace)")


def from_latex(text: str) -> str:
    if "$" not in text and "\\" not in text:
        return text
    text = text.replace("$-$", "–")
    text = FORMULA.sub(lambda found: _printed(found[found.lastindex or 0]), text)
    return _BARE_COMMAND.sub(lambda found: _printed(found[0]), text)


def is_linear(latex: str) -> bool:
    """Whether it can be said from left to right: no grid, and no command of the author's own."""
    commands = {token[1:] for token in _TOKEN.findall(latex) if token.startswith("\\")}
    return commands <= _KNOWN and not _GRID.search(latex)


def _printed(latex: str) -> str:
    if _ROWS.search(latex):
        return "a formula"
    tokens = deque(_TOKEN.findall(latex.replace("{,}", ",")))
    parts = []
    while tokens:
        parts.append(_next(tokens, 0, words=False))
    return re.sub(r"\s+(?=[_^]\{)|(?<=\b[^\W\d]) +(?=\()", "", "".join(parts)).strip() or " "


def _next(tokens: deque[str], depth: int, *, words: bool) -> str:
    token = tokens.popleft()
    if token in "}&~" or depth > _DEEPEST:
        return " "
    if token == "{":
        parts = []
        while tokens and (tokens[0] != "}" or not tokens.popleft()):
            parts.append(_next(tokens, depth + 1, words=words))
        return "".join(parts)
    if token.startswith("\\"):
        return _command(token[1:], tokens, depth)
    if words:
        return token
    if token in "_^":
        is_word = len(tokens) > 2 and tokens[0] == "{" and tokens[2] == "}" and tokens[1].isalpha()
        return f"{token}{{{_argument(tokens, depth, words=is_word)}}}"
    if len(token) == 2 and token.islower() and token not in ("ln", "if", "of", "in", "or"):
        return " ".join(token)
    return {"-": "−", "'": "′"}.get(token, token)


def _argument(tokens: deque[str], depth: int, *, words: bool = False) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    if tokens and tokens[0].isalpha() and len(tokens[0]) == 2:
        tokens.extendleft(reversed(tokens.popleft()))
    return _next(tokens, depth + 1, words=words).strip() if tokens else ""


def _command(name: str, tokens: deque[str], depth: int) -> str:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if name in _SILENT:
        return "" if name in ("left", "right") else " "
    if name in _WORDS_INSIDE:
        words = _argument(tokens, depth, words=True)
        is_called = bool(tokens) and tokens[0] in ("(", "\\left") and " " not in words
        return f" {words}" + " " * (name.startswith(("text", "mbox")) and not is_called)
    if name in _FRACTIONS:
        top, bottom = _argument(tokens, depth), _argument(tokens, depth)
        return f" {_term(top)}{'/' if (top + bottom).isdecimal() else '÷'}{_term(bottom)} "
    if name == "sqrt":
        return _root(tokens, depth)
    if name in _SHAPES:
        count = max(_SHAPES[name].count("{}"), 1)
        return _SHAPES[name].format(*(_argument(tokens, depth) for _ in range(count)))
    return " " + _NAMED.get(name, name) + " " * (not tokens or tokens[0] != "(")


def _term(part: str) -> str:
    return f"({part})" if re.search(r"[+−÷/](?![^{]*\})", part[1:]) else part


def _root(tokens: deque[str], depth: int) -> str:
    if len(tokens) > 2 and tokens[0] == "[" and tokens[2] == "]":
        _, degree, _ = (tokens.popleft() for _ in range(3))
        name = "cube" if degree == "3" else f"{degree}-th"
        return f" the {name} root of {_term(_argument(tokens, depth))}"
    return f"√{_term(_argument(tokens, depth))}"
