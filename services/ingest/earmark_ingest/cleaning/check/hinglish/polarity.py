"""Whether a translation still says yes or no, and more or less. Both texts are in lower case."""

import re

from earmark.languages.language import any_of

_DENIAL = re.compile(
    r"\b(?:not(?! only| just)|never|cannot|none|nothing|neither|without"
    r"|no(?![-,]| (?:more|less|matter)))\b|n['’]t\b"
)
_CLAUSE_BREAK = re.compile(r"[;:]|, (?:and|but|so|yet)\b|\b(?:but|because|(?:al)?though|while)\b")
_NAHIN = re.compile(r"\b(?:nahi+n?|nahee|nhi)\b")
_HINGLISH_DENIAL = re.compile(
    rf"{_NAHIN.pattern}|{_DENIAL.pattern}"
    r"|\b(?:naa?|mat|bina|bagair|bajaa?ye?|namumkin|asambhav|no|not)\b"
)
# Hindi says "nahin" for much that English says otherwise: unclear, lacks, until, rather than.
_IMPLIES_DENIAL = any_of(
    r"no|nor|not|whether|if|until|only|few|little|rarely|seldom|hardly|barely|scarcely|yet|beyond",
    r"far|rather|instead|except|zero|hard|difficult|\w*(?:less|free)|non\w*|un(?!der|i[tfvoq])\w+",
    r"(?:i[nmlr]|dis|a)\w+(?:[ai]ble|[ae]nt|ate|ete|ct|ive|id|lar)(?:ly)?|ina\w+|mis\w+",
    r"(?:lack|fail|absen|ignor|omit|neglect|avoid|prevent|exclu|remain|limit|negative|oppos|poor"
    r"|disagree|disallow|disregard|refus|reject|den[yi])\w*",
)
_MORE = any_of(
    r"more|most|over|above|up|ros?e|ris(?:es?|en|ing)|gr[eo]w\w*|gain\w*|many|much|often",
    r"(?:increas|high|larg|great|big|long|rais|exceed|boost|maxim|elevat)\w*",
    r"[zj]yaa?da\w*|adhik\w*|badh\w*|bad[aei]|upar|oopar|[uo]+nch[aei]|lamb[aei]",
)
_LESS = any_of(
    r"less|least|under|below|down|fell|little|rare\w*|seldom|hardly|cuts?",
    r"(?:decreas|reduc|low|small|few|short|fall|drop|declin|shr[iau]nk|minim|limit|weak)\w*",
    r"kam|kami|ghat(?!n|ak)\w*|gir\w*|chh?ot[aei]|neeche|niche",
)


def has_same_denials(spoken: str, reply: str) -> bool:
    """One for each clause that denies, and no more than the sentence says or implies."""
    needed = sum(bool(_DENIAL.search(clause)) for clause in _CLAUSE_BREAK.split(spoken))
    # A word that the reply keeps in English has not been turned into a "nahin".
    rest, stated = _DENIAL.subn("", spoken)
    allowed = stated + sum(not _has(word, reply) for word in _IMPLIES_DENIAL.findall(rest))
    # One English denial can govern a list: "does not A or B" is "A nahin, B bhi nahin".
    allowed += len(re.findall(r"\bor\b", spoken)) if allowed else 0
    return len(_HINGLISH_DENIAL.findall(reply)) >= needed and len(_NAHIN.findall(reply)) <= allowed


def has_same_direction(spoken: str, reply: str) -> bool:
    """Refuses only a plain reversal: all of one way in English, and all of the other in reply."""
    if _NAHIN.search(reply) and not _DENIAL.search(spoken):
        return True
    return {_direction(spoken), _direction(reply)} != {1, -1}


def _direction(text: str) -> int:
    return bool(_MORE.search(text)) - bool(_LESS.search(text))


def _has(word: str, text: str) -> bool:
    return bool(re.search(rf"\b{re.escape(word)}\b", text))
