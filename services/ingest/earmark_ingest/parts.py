"""The usual names of a paper's parts."""

import re
from enum import Enum, auto


class Part(Enum):
    ABSTRACT = auto()
    BODY = auto()
    LIST = auto()
    """Keywords, contents and their like, which can stand anywhere."""
    NOTES = auto()
    """Thanks, declarations and other closing matter that is about the paper."""
    REFERENCES = auto()
    APPENDIX = auto()


_NAMES = {
    Part.ABSTRACT: "abstract|summary|resumen|résumé|resumo|zusammenfassung|sommario|synopsis",
    Part.BODY: (
        "introduc(?:tion|ción|ção)|einleitung|background|related work|main(?: text)?|methodology"
        r"|(?:(?:materials?|patients|subjects) (?:and|&) |online |star\W*)?methods?"
        "(?: and materials)?|experimental(?: procedures?| section)?|experiments"
        "|results(?: and discussion)?|(?:general )?discussion|conclusi[oó]n(?:e?s)?"
        "|concluding remarks|limitations|future work|conclusions? and (?:future )?[a-z]+"
    ),
    Part.LIST: (
        "(?:additional )?key ?words?(?: and phrases)?|palabras claves?|index terms|ccs concepts"
        "|(?:jel|pacs|msc)(?: (?:classifications?|codes?|numbers?))*"
        "|general terms|categories and subject descriptors|acm reference format"
        "|(?:table of )?contents|list of (?:figures|tables)|nomenclature|glossary"
        "|(?:list of )?(?:abbreviations|acronyms|symbols)(?: used)?"
        "|correspond(?:ence|ing authors?)|affiliations?"
    ),
    Part.NOTES: (
        r"acknowledge?ments?(?: (?:and|&) .*)?|agradecim\w+|remerciements|danksagung|thanks"
        "|(?:sources? of )?funding(?:/support| (?:sources?|information|statement))?"
        "|funding (?:and|&) (?:support|disclos|acknowl|competing|conflict|additional).*"
        "|financial (?:support|disclosures?)|grant support|study funding|role of the fund.*"
        "|(?:credit )?author(?:s|[’']s|s[’'])?(?:ship)? (?:contributions?|information|details"
        r"|notes?|affiliations?|disclosures?|statement|biograph\w+)(?: .*)?|contributors"
        "|authorship|contributions of (?:the )?authors|about the authors?|biograph(?:y|ies)"
        "|(?:declarations? of |potential |disclosure of )?(?:competing|conflicts? of|conflicting)"
        "(?: financial)? interests?(?: .*)?|declarations?|statements and declarations"
        "|disclosures?(?: statement)?|(?:declaration"
        r"|disclosure) of (?:interest|financial|generative).*"
        "|disclaimer|compliance with ethical standards"
        "|(?:data|code|materials?|software)(?:,? (?:and )?(?:data|code|materials?|software))*"
        r" (?:availability|accessibility|sharing)(?: statement)?|availability of (?:\w+ )?data.*"
        "|consent for publication|ethics declarations|(?:additional|article) information"
        r"|(?:electronic |online )?(?:supplement(?:al|ary)|supporting)"
        " (?:data|information|files?)"
        "|additional files?|publisher[’']?s? note|open access|orcid(?: ids?)?|(?:end|foot)notes"
        "|(?:figure|table) (?:legends?|captions?)|reporting summary|peer review (?:file|info).*"
    ),
    Part.REFERENCES: (
        r"(?:(?:supplement(?:al|ary)|additional|selected|methods|list of) )?references?"
        r"(?: (?:and|&) \w+(?: reading)?| cited| list)?|notes and references|bibliograph(?:y|ie)"
        "|(?:literature|works) cited|cited literature|literaturverzeichnis|literatur"
        r"|further reading|bibliograf[ií]a(?: \w+)?|r[eé]f[eéê]renc[ei]a?s(?: bibliogr\w+)?"
    ),
    Part.APPENDIX: (
        r"(?:online |technical )?(?:appendix|appendices|annex|anexos?|apéndice|anhang)\b.*"
        r"|(?:supplement(?:al|ary)|extended data)"
        r"(?: (?:materials?|methods|figures?|tables?|text)\b.*)?"
    ),
}
_PART = re.compile("|".join(f"(?P<{part.name}>{names})" for part, names in _NAMES.items()))
WORD_COUNT = re.compile(r" ?\(\d{1,4}(?:/\d+)?(?: words)?\):?$")
"""After a manuscript's heading: "Abstract (250 words)"."""
_MENTION = re.compile(r"(?:Appendix|Supplement\w+ (?:Table|Figure)) \S+ [a-z(]|appendix")
"""The start of a sentence that only speaks of a part."""
_NUMBER = re.compile(r"^(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,5}\.?|[A-Z]\.)\s+(?:\| )?|^[^\w(]+")


def part_named(heading: str) -> Part | None:
    """The part of a paper that a heading opens, if it is one of the usual ones."""
    if len(heading) > 120 or _MENTION.match(heading):
        return None
    found = _PART.fullmatch(_NUMBER.sub("", WORD_COUNT.sub("", heading)).rstrip(" .:—–-|").lower())
    return Part[found.lastgroup] if found and found.lastgroup else None
