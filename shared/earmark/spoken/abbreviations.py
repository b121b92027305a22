"""Abbreviations that a reader says in full, and full stops at which a voice must not pause."""

import re

_ANYWHERE = {
    "e.g.": "for example",
    "i.e.": "that is,",
    "eg,": "for example,",
    "ie,": "that is,",
    "cf.": "compare",
    "c.f.": "compare",
    "viz.": "namely",
    "vs.": "versus",
    "vs": "versus",
    "etc.": "et cetera",
    "et al.": "et al",
    "w.r.t.": "with respect to",
    "a.k.a.": "also known as",
    "s.t.": "such that",
    "w.l.o.g.": "without loss of generality",
    "resp.": "respectively",
    "approx.": "approximately",
    "incl.": "including",
    "suppl.": "supplementary",
    "w.h.p.": "with high probability",
    "ith": "i-th",
    "jth": "j-th",
    "kth": "k-th",
    "w/o": "without",
    "w/": "with",
    "Dr.": "Doctor",
    "Drs.": "Doctors",
    "Prof.": "Professor",
    "Mr.": "Mister",
    "Mrs.": "Missus",
    "Ms.": "Miz",
    "Mt.": "Mount",
    "Jr.": "Junior",
    "Ph.D.": "PhD",
    "sp.": "species",
    "spp.": "species",
    "Inc.": "Inc",
    "Ltd.": "Limited",
    "Corp.": "Corp",
}
_BEFORE_A_LABEL = {
    "fig": "figure", "figs": "figures", "eq": "equation", "eqs": "equations", "eqn": "equation",
    "eqns": "equations", "sec": "section", "sect": "section", "secs": "sections", "tab": "table",
    "ref": "reference", "refs": "references", "ch": "chapter", "chap": "chapter", "vol": "volume",
    "app": "appendix", "alg": "algorithm", "thm": "theorem", "def": "definition", "lem": "lemma",
    "prop": "proposition", "cor": "corollary", "no": "number", "nos": "numbers", "p": "page",
    "pp": "pages", "ca": "about", "exp": "experiment", "jan": "January", "feb": "February",
    "mar": "March", "apr": "April", "aug": "August", "sep": "September", "sept": "September",
    "oct": "October", "nov": "November", "dec": "December", "ver": "version",
}  # fmt: skip
_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX"
ROMAN_VALUES = {numeral: value for value, numeral in enumerate(_ROMAN.split(), 1)}

_INNER_STOP = re.compile(r"\.(?<!\d\.)(?:.|(?<=[cp]\.))")
_WITHOUT_A_STOP = re.compile(
    r"""[v/,gqh](?:(?<=\bv)s\b | (?<=\ w/) | (?<=\b(?:eg|ie),) | (?<=\b[ijk]th)\b
                |(?:(?<=[Ff]ig)|(?<=Eq))s?\ \(?\d)""",
    re.VERBOSE,
)
_SENTENCE = re.compile(r" [A-Z][a-z]+ [a-z]")
_NUMERAL = re.compile(r"[IVX](?<= .)[IVX]*[ABab]?\b")
_FULL = {short.replace(" ", "").lower(): full for short, full in _ANYWHERE.items()}
_SHORT = re.compile(
    r"(?<![\w./-])(?:{}|[Ee]\. ?g\.?|[Ii]\. ?e\.?|Cf\.|Suppl\.)(?!\w)".format(
        "|".join(map(re.escape, _ANYWHERE))
    )
)
_LABELLED = re.compile(
    r"(?<![\w./-])(?:([A-Za-z]{1,4})\. ?|([Ff]igs?|Eqs?) )(?=\(?(?:[A-Z]\.?)?\d|[IVX]+\b|[A-H]\b)"
)
_INITIALS = re.compile(r"(?<![\w./@-])(?:(?:[A-Za-z]\.){2,}(?!\w)|[A-Z]\.(?= [A-Za-z]))")
_ITEM = re.compile(r"\((?<!\S.)(i{1,3}|iv|vi{1,3}|v(?=\) [A-Za-z]{2}))\)(?=[ ,.])")
_NUMBERED = re.compile(
    r"\b((?i:table|section|chapter|part|phase|type|stage|grade|class|level|group|appendix|figure"
    r"|study|experiment|war|volume|theorem|model|case|factor|complex|angiotensin"
    r"|polymerase|photosystem)s?) "
    r"([IVX]+(?:(?:, | and | or | to |[-–/])[IVX]+)*)(?:\b|(?<=I[IV])(?=[ABab]\b))"
    r"(?! (?:am|have|was|will|use|find)\b)"
)


def say_abbreviations(text: str) -> str:
    said = text
    if _INNER_STOP.search(said) or _WITHOUT_A_STOP.search(said):
        said = _LABELLED.sub(_label, _SHORT.sub(_in_full, said))
        said = _INITIALS.sub(lambda found: found[0].replace(".", "").upper(), said)
    if _NUMERAL.search(said):
        said = _NUMBERED.sub(_in_digits, said)
    if "(i" in said or "(v" in said:
        said = _ITEM.sub(lambda found: f"({ROMAN_VALUES[found[1].upper()]})", said)
    return said + "." if text.endswith(".") and not said.endswith(".") else said


def _in_full(found: re.Match[str]) -> str:
    short = found[0].replace(" ", "").lower()
    full = _FULL.get(short) or _FULL[short + "."]
    if short == "etc." and _SENTENCE.match(found.string, found.end()):
        return f"{full}."
    return full[0].upper() + full[1:] if found[0][0].isupper() else full


def _label(found: re.Match[str]) -> str:
    short = found[1] or found[2]
    full = _BEFORE_A_LABEL.get(short.lower())
    is_a_mutation = found[0] == "p." and found.string[found.end()].isalpha()
    if full is None or is_a_mutation or short in ("P", "Ca", "NO", "CA"):
        return found[0]
    return f"{full.capitalize() if short[0].isupper() else full} "


def _in_digits(found: re.Match[str]) -> str:
    if found[2] in ("V", "X") and found[1].lower() not in ("table", "section", "chapter", "part"):
        return found[0]
    if found[2] == "I" and found[1].endswith(("s", "y")) and found[1].islower():
        return found[0]
    is_pointed_at = found.string.endswith(("this ", "that ", "next ", "each "), 0, found.start())
    if found[2] == "I" and is_pointed_at and found[1] in ("section", "chapter", "part", "case"):
        return found[0]
    digits = re.sub("[IVX]+", lambda each: str(ROMAN_VALUES.get(each[0], each[0])), found[2])
    return f"{found[1]} {digits.replace('/', ' or ')}"
