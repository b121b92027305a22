"""What a font's name says of its look."""

import re
from functools import lru_cache

from earmark_ingest.pdf.page import Font

# Some publishers tag a subset twice, the second time with no plus sign.
_SUBSET = re.compile(r"^[A-Z]{6}\+|[A-Z][a-z]{5}(?=Adv[A-Z])|\+[0-9a-f]{2}$")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|semib|-medi(?!um)|cmbx|cmb\d|cmssbx|sfbx|sfsx|ecbx)"
    r"|[-.](B|BI|Bd\w*|Blk\w*|Hv\w*|Sb\w*|Smbd\w*)$|Lib\w+T[BZ]I?$|Bio\w+TB$"
)
_ITALIC = re.compile(r"(?i:ital|obli|cmti|cmsl|cmmi|sfti|cmbxti)|It$|[-.]B?I$|(Lib|Bio)\w+T[BZ]?I$")
_MONO = re.compile(
    r"(?i)courier|mono(?!type)|consol|cm\w{0,2}tt|(?:sf|ec)(?:tt|st|it)\d|t1?xtt|typewriter|nimbusmon"
    r"|menlo|monaco|cursor|lettergothic|(?:source|fira|cascadia)code|^zi4"
)
_MATHS = re.compile(
    r"(?i)advp4c4e(46|51|74)|cmmi|cmsy|cmbsy|cmex|msam|msbm|eu[frs]m|rsfs|math|symbol|mtmi|mtsy|mtex|[tp]x(mi|sy|ex)"
)
_EXTENSION = re.compile(r"CMEX|[tp]xexs?$|Math.*Extension|MTEX|AdvP4C4E46")
_ITALIC_FLAG = 1 << 6
_BOLD_FLAG = 1 << 18


@lru_cache(maxsize=1024)
def describe(name: str, flags: int) -> Font:
    name = _SUBSET.sub("", name)
    return Font(
        name=name,
        bold=bool(flags & _BOLD_FLAG or _BOLD.search(name)),
        italic=bool(flags & _ITALIC_FLAG or _ITALIC.search(name)),
        mono=bool(_MONO.search(name)),
        maths=bool(_MATHS.search(name)),
    )


@lru_cache(maxsize=1024)
def is_extension(name: str) -> bool:
    """Whether it is one of TeX's fonts of tall brackets, roots and large operators."""
    return _EXTENSION.search(name) is not None
