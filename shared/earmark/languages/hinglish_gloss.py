"""Hinglish as rough English, for the entailment model, which knows no Hindi.

An answer keeps the paper's terms in English. What turns it true or false is the Hindi between
them: more or less, up or down, is or is not. Only that is translated.
"""

import re
from collections.abc import Container

_TURNING = {
    hindi: english
    for english, spellings in {
        "more": "zyada jyada zyaada adhik",
        "less": "kam",
        "most": "sabse zyadatar jyadatar",
        "better": "behtar",
        "well": "achha accha acha achhe acche achhi acchi badhiya",
        "poor": "kharab kharaab bura buri bure",
        "weak": "kamzor",
        "increased": "badh badha badhi badhe badhta badhti badhte badhata badhati badhaya",
        "decreased": "ghat ghata ghati ghatta ghatti gir gira giri girta girti giravat kami",
        "improved": "sudhar sudhra sudhri fayda faayda",
        "harm": "nuksan nuksaan",
        "small": "chhota chhoti chhote chota choti chote",
        "large": "bada badi bade",
        "long": "lamba lambi lambe",
        "fast": "tez jaldi",
        "slow": "dheere dheema dheemi",
        "easy": "aasan asaan aasaan",
        "hard": "mushkil kathin",
        "cheap": "sasta sasti saste",
        "costly": "mehnga mehngi mehnge",
        "ahead": "aage",
        "behind": "peeche peechhe piche",
        "above": "upar oopar",
        "below": "neeche niche",
        "reversed": "ulte ulti",
        "ended": "khatam khatm",
        "changed": "badal badla badle badli badlaav badlav",
        "removed": "hata hataya hataye hatayi hatate hataate",
        "included": "shaamil shamil",
        "needed": "chahiye zaroori zaruri zaroorat zarurat",
        "same": "barabar samaan",
        "different": "alag",
        "not": "nahi nahin nahee",
    }.items()
    for hindi in spellings.split()
}
_ENGLISH = (
    _TURNING
    | dict.fromkeys(("saare", "sabhi"), "all")
    | dict.fromkeys(("sirf", "keval"), "only")
    | dict.fromkeys(("lagbhag", "karib", "kareeb"), "about")
    | dict.fromkeys(("lekin", "magar", "balki", "jabki"), "but")
    | {"dono": "both", "aur": "and", "ya": "or", "kyunki": "because", "agar": "if"}
)
_COMPARED = "|".join(word for word, english in _TURNING.items() if english != "not")
# Hindi puts these after what English puts them before.
_ORDER = [
    (
        re.compile(
            rf"(\S+(?: models?)?) (?:se|ke muq?k?aa?ba?le) "
            rf"((?:bhi |kaafi |thod[aei] |bahut )?(?:{_COMPARED})\b[^,.]*)"
        ),
        r"\2 than \1",
    ),
    (re.compile(r"(?<=\w )(nahin?), (?!balki|lekin|magar)"), r"\1 balki "),
    (re.compile(r"(\S+) ke bina\b"), r"without \1"),
    (re.compile(r"(\S+ \S+) ke alaa?[wv]a\b"), r"other than \1"),
]
_WORD = re.compile(r"(?<![\w-])[A-Za-z]+(?![\w-])")
_LATE_NOT = re.compile(rf"((?:\b(?:{'|'.join(_TURNING.values())}) )?[\w-]+) not\b")


def in_rough_english(text: str, left_out: Container[str]) -> str:
    """A sentence with no word that could turn it is left alone: the model reads it better so."""
    if not _TURNING.keys() & _WORD.findall(text.lower()):
        return text
    for hindi, english in _ORDER:
        text = hindi.sub(english, text)

    def translated(word: re.Match[str]) -> str:
        plain = word[0] if word[0].isupper() else word[0].lower()
        return _ENGLISH.get(plain, "" if plain in left_out else word[0])

    words = re.sub(r" (?=[,.](?!\d))", "", " ".join(_WORD.sub(translated, text).split()))
    return _LATE_NOT.sub(r"not \1", words)
