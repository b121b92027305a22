"""Formulas, recipes and genotypes, whose brackets and signs are not those of mathematics."""

import re

from earmark.spoken.abbreviations import ROMAN_VALUES

_BRACKETED = re.compile(
    r"""\((?:
        (?<=\b[A-Z][a-z]\()(?P<state>I{1,3}|IV|VI{0,2})\)                   # Fe(III)
      | (?<=\w\()(?P<charge>\d?[+−-])\)                                     # Ca(2+)
      | (?<=poly\()(?P<base>d?[ACGTU])\)                                    # poly(A)
      | (?<=[A-Za-z]\()(?P<face>0[01][01])\)                              # Si(001)
      | (?P<group>(?:[A-Z][a-z]?(?:_\{\d\})?){2,5})\)(?=_\{\d\}))           # Ca(OH)₂""",
    re.VERBOSE,
)
_HYDRATE = re.compile(r" ?· ?(?=\d*H_\{2\}O)")
_GENOTYPE = re.compile(r"(?<![{+−-])(?:[-−–]/[-−–+]|\+/\+)(?![\w}])")
_SUBSTITUTION = re.compile(r">(?<=\d[ACGT]>)(?=[ACGT]\b)")
_MEASURES = {"w": "weight", "wt": "weight", "v": "volume", "vol": "volume"}
_KINDS_OF_SHARE = _MEASURES | {"at": "atomic", "mol": "mole"}
_SHARE = re.compile(r"(?<=\d) ?(wt|vol|at|mol)\.? ?%")
_SHARE_ENDINGS = tuple(f"{kind}{end}" for kind in "tl" for end in ("%", ".%", " %", ". %"))
_PROPORTION = re.compile(r"(?:(?<=\()|(?<=% ))(wt?|v(?:ol)?)/(wt?|v(?:ol)?)\b")


def say_chemistry(text: str) -> str:
    if "(" in text:
        text = _BRACKETED.sub(_unbracketed, text)
    if "·" in text:
        text = _HYDRATE.sub(" dot ", text)
    if "/-" in text or "/−" in text or "/–" in text or "/+" in text:
        text = _GENOTYPE.sub(lambda alleles: f"^{{{alleles[0]}}}", text)
    if ">" in text:
        text = _SUBSTITUTION.sub(" to ", text)
    if "%" in text and any(ending in text for ending in _SHARE_ENDINGS):
        text = _SHARE.sub(lambda found: f" {_KINDS_OF_SHARE[found[1]]} percent", text)
    if "/v" in text or "/w" in text:
        text = _PROPORTION.sub(lambda by: f"{_MEASURES[by[1]]} per {_MEASURES[by[2]]}", text)
    return text


def _unbracketed(found: re.Match[str]) -> str:
    if found["state"]:
        return f" {ROMAN_VALUES[found['state']]}"
    if found["charge"]:
        return f"^{{{found['charge']}}}"
    return f" {found['base'] or found['face'] or found['group']}"
