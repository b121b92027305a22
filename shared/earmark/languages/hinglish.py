"""Hindi in Latin letters, mixed with English. Its speakers use English words too."""

import re
from functools import partial

from earmark.languages.english import ENGLISH
from earmark.languages.hinglish_gloss import in_rough_english
from earmark.languages.language import (
    Cues,
    Language,
    Lines,
    NumberWords,
    Requests,
    any_of,
    counted,
    word_set,
)

_LINES = Lines(
    answered="Ab wapas paper par.",
    quoted="Yeh paper se quotation tha: uske sabse kareebi shabd, jo shayad poora jawab na hon.",
    declined="Paper mein yeh nahin bataya gaya hai.",
    nothing_near="Paper mein mujhe isse milta julta kuch nahin mila.",
    stopped="Yahin rokna pada, kyunki agli baat paper se confirm nahin ho paayi.",
    too_long="Jawab chhota rakhne ke liye yahin rok diya.",
    fallback="Paper se koi jawab confirm nahin ho paaya. Kisi aur tarah se poochhiye.",
    silence="Model ne koi jawab nahin diya. Please phir se poochhiye.",
    cancelled="Rok diya.",
    deadline="Jawab mein bahut der lag gayi. Please phir se poochhiye.",
    broke="Meri taraf se kuch gadbad ho gayi. Please phir se poochhiye.",
    not_heard="Mujhe theek se sunai nahin diya.",
    long_recording="Yeh tees second se lamba tha. Please chhota sawaal poochhiye.",
    bad_recording="Recording khul nahin paayi. Woh WebM, Ogg, MP four, WAV ya FLAC honi chahiye.",
    no_such_section="Woh section mujhe nahin mila.",
    last_section="Yeh aakhri section hai.",
    the_paper="paper",
    commands={
        "pause": "Rok diya.",
        "continue": "Aage chalte hain.",
        "repeat": "Suniye.",
        "back": "Peechhe chalte hain.",
        "skip": "Chhod diya.",
        "go_to": "Wahan chalte hain.",
        "faster": "Raftaar badha di.",
        "slower": "Raftaar ghata di.",
        "bookmark": "Bookmark kar diya.",
    },
    vendor={
        "bad_key": "Provider ne API key nahin maani. Please key check kijiye.",
        "no_credit": "Provider ke account mein credit khatam ho gaya hai.",
        "rate_limited": "Provider ki rate limit poori ho gayi hai. Thodi der mein poochhiye.",
        "unavailable": "Provider abhi available nahin hai. Thodi der mein poochhiye.",
        "stalled": "Provider atak gaya aur call time out ho gayi. Please phir se poochhiye.",
        "cut_short": "Provider ka jawab beech mein kat gaya. Please phir se poochhiye.",
        "budget": "Jawab se pehle model ka token budget khatam ho gaya. Phir se poochhiye.",
        "refused": "Provider ne request mana kar di.",
    },
)

_STYLE = """\
Write in Hinglish: everyday Hindi in Latin letters, never Devanagari. Keep the paper's technical \
terms, names and key verbs in English, spelled as it spells them. For example:
Aisa nahin hai. Trial mein 412 adults ko 6 months tak follow kiya gaya [p14]. Zyadatar nurses \
thin [p14, p15]."""

_SMALL = counted(
    """shunya ek do teen char/chaar paanch/panch chhe/chhah/chheh/cheh/che/chah saat aath/ath nau
    das/dus gyarah/gyaarah barah/baarah terah chaudah pandrah solah satrah atharah/athaarah
    unnees/unnis bees/bis ikkees/ikkis baees/bais teis/teees chaubees/chaubis
    pachchees/pachees/pachis chhabbees/chhabbis sattaees/sattais atthaees/atthais untees/untis
    tees iktees/ikattis battees/battis taintees/taintis chauntees/chauntis paintees/paintis
    chhattees/chhattis saintees/saintis adtees/adtis untaalees/untalis
    chaalees/chalis/chaalis/chalees iktalis bayalis taintalis chauvalis paintalis/paintaalees
    chhiyalis saintalis adtalis/adtaalees unchaas pachaas/pachas ikyavan baavan/bavan tirpan
    chauvan pachpan chhappan sattavan atthavan unsath saath iksath basath tirsath
    chausath/chaunsath painsath chhiyasath sadsath adsath unhattar sattar ikhattar bahattar
    tihattar chauhattar pachhattar/pachattar chhihattar satattar athhattar unasi assi ikyasi
    bayasi tirasi chaurasi pachasi chhiyasi sattasi atthasi navasi nabbe ikyanave baanave tiranave
    chauranave pachanave chhiyanave sattanave atthanave ninyanave"""
)
# "Do" is also "give", as in "bata do", and "saath" is also "with".
_BEFORE_GIVE = (
    "bata kar de samjha chhod chod dikha suna hata laga badha ghata bana rehne jaane hone"
)
_AFTER_GIVE = "ki|ke|ka|ko|to|toh|aur|na|ya|phir|jo|taaki|not|hi|mein|saath"
_BEFORE_WITH = "ke ek saath iske uske inke unke jiske jinke kiske apne aapke hamare mere sabke"
_AFTER_WITH = (
    r"mein|me|hi|saath|ke|ka|ki|de|diya|det[aei]|kaam|use|train|(?:aa|chal|jod|kar|mil|rah|rakh)\w*"
)
_LARGE = "(?:percent|pratishat|hazaa?r|laa?kh|crore|million)"
_NUMBERS = NumberWords(
    small={**ENGLISH.numbers.small, **_SMALL},
    scales={**ENGLISH.numbers.scales, "sau": 100, "darjan": 12}
    | dict.fromkeys(("hazaar", "hazar", "hajar", "hajaar"), 1000)
    | dict.fromkeys(("lakh", "laakh"), 10**5)
    | dict.fromkeys(("crore", "karod"), 10**7),
    ordinals={
        **ENGLISH.numbers.ordinals,
        **counted("pehla/pehli doosra/doosri/doosre teesra/teesri/teesre chautha/chauthi", 1),
    },
    fractions={**ENGLISH.numbers.fractions, "dedh": "3/2", "dhai": "5/2", "dhaai": "5/2"}
    | dict.fromkeys(("aadha", "aadhi", "aadhe"), "1/2")
    | dict.fromkeys(("dugna", "dugni", "doguna", "dugne"), "2")
    | dict.fromkeys(("tiguna", "tiguni", "tigune"), "3")
    | dict.fromkeys(("chauguna", "chauguni", "chaugune"), "4")
    | {"tihai": "1/3", "chauthai": "1/4"},
    articles=word_set("one ek"),
    not_a_number=any_of(
        *(rf"(?<=\b{verb} )do" for verb in _BEFORE_GIVE.split()),
        rf"do(?! \w)|do(?= (?:{_AFTER_GIVE})\b)",
        *(rf"(?<=\b{word}[ -])saath(?! {_LARGE}\b)" for word in _BEFORE_WITH.split()),
        rf"saath(?! \w)|saath(?= (?:{_AFTER_WITH})\b)",
    ),
)


def _also(english: re.Pattern[str], hindi: str) -> re.Pattern[str]:
    return re.compile(rf"{english.pattern}|{any_of(hindi).pattern}", re.IGNORECASE)


_MORE = r"zyada|jyada|zyaada|adhik|upar|oopar"
_CUES = Cues(
    about=_also(ENGLISH.cues.about, r"lagbhag|kareeb|karib|qareeb|ta[kq]ree?ban|aas ?-?paas"),
    above=_also(ENGLISH.cues.above, rf"se (?:bhi |thod[aei] )?(?:{_MORE})|kam se kam"),
    below=_also(ENGLISH.cues.below, r"se (?:bhi |thod[aei] )?(?:kam|neeche)"),
    difference=_also(
        ENGLISH.cues.difference,
        rf"{_MORE}|kam|behtar|aage|peechh?e|fa?ra?k|antar|badh\w+|ghat\w+|baa?ki|bach\w+|faa?yda",
    ),
    ratio=_also(ENGLISH.cues.ratio, r"gun[aei]|har"),
    total=_also(ENGLISH.cues.total, r"kul|milakar|milake"),
    only=_also(ENGLISH.cues.only, r"sirf|keval|bas"),
    fall=_also(ENGLISH.cues.fall, r"kam|kami|gir\w+|ghat\w+"),
    denial=re.compile(
        rf"{ENGLISH.cues.denial.pattern}|#.*\b(?:nahin?|nahee|galat|bajaa?ye?|jagah)\b"
        r"|\b(?:na ki|agar|aapne|aapk[aei])\b.*#",
        re.IGNORECASE,
    ),
    agreement=_also(ENGLISH.cues.agreement, r"^(?:ji )?haa?n|^bilkul(?! nahi)|sahi (?:kaha|hai)"),
    clause_break=_also(ENGLISH.cues.clause_break, r"aur|lekin|balki|magar|jabki|kyunki"),
)

_DO = r"(?: (?:karo|kar do|kardo|kijiye|kariye|karein|karna))"
_GO = r"(?: (?:jao|jaao|jaiye|chalo|chaliye|le chalo))"
_SAY = r"(?: (?:bolo|boliye|padho|padhiye|sunao|sunaiye|suna do|chalao))"
_THIS = r"(?:(?:ye|yeh|is|isko|ise|isse|yahan|yahaan) )"
_PART = r"(?:(?:section|hissa|hisse|part|line|sentence)(?: ko)? )"
_SUMMARY = r"(?:summar\w+|saar|saaransh|recap)"
_REQUESTS = Requests(
    commands={
        "pause": r"ruko|rukiye|ruk (?:jao|jaao|jaiye)|roko|rokiye|rok do|bas|thehro"
        rf"|(?:pause|band|stop|bas){_DO}|ek (?:minute|second)(?: ruko)?",
        "continue": rf"(?:aage|age)(?: badho| badhiye|{_GO}|{_SAY})|chalo|chaliye"
        rf"|(?:continue|resume|play|shuru|chalu|chaalu){_DO}"
        r"|(?:jaari|jari|chalu) (?:rakho|rakhiye)",
        "repeat": rf"{_THIS}?(?:(?:phir|fir) se|dobara|dubara|ek baar (?:aur|phir))"
        rf"(?:{_SAY}|{_DO})?"
        rf"|{_THIS}?repeat{_DO}",
        "back": rf"(?:thoda )?(?:peeche|peechhe|piche|pichhe|wapas|vapas|back)(?:{_GO}|{_DO})?",
        "skip": rf"{_THIS}?{_PART}?(?:skip{_DO}|chh?odo|chh?od do|chh?odiye)"
        rf"|(?:agla|agle|next) (?:section|hissa|hisse)(?: (?:par|pe))?(?:{_GO}|{_SAY})?",
        "go_to": rf"(.+) (?:par|pe|mein){_GO}|(.+) (?:padho|padhiye|sunao|sunaiye)",
        "faster": rf"(?:thoda |aur |zara )*(?:tez|tej|jaldi|fast)(?:{_DO}|{_SAY}|{_GO})?"
        r"|speed (?:badhao|badha do|badhaiye)",
        "slower": rf"(?:thoda |aur |zara )*(?:dheere|dhire|dheeme|aaram se|slow)"
        rf"(?:{_DO}|{_SAY}|{_GO})?"
        rf"|speed (?:kam{_DO}|ghatao)",
        "bookmark": rf"{_THIS}?{_PART}?(?:book ?mark|mark|save)(?:{_DO}| lagao| laga do| kar lo)",
    },
    filler=r"zara|yaar|ji|achha|accha|acha|theek hai|haan|ab|na|kripya",
    recap=any_of(rf"(?:ab|abhi|yahan) tak.* (?:{_SUMMARY}|kya)|^recap{_DO}"),
    section_summary=any_of(
        rf"(?:section|hisse).* {_SUMMARY}|(?:is|iss|yeh?) (?:section|hisse|hissa) (?:mein kya|kis)"
    ),
    paper_summary=any_of(_SUMMARY, r"paper kis (?:baare|bare)"),
    authorship=any_of(r"kisne likha|authors? kaun"),
    pointing=any_of(r"iska|iske|iski|ise|isse|isko|uska|uske|yeh?|woh?|yahan"),
    asking_words=word_set(
        """matlab samjhao samjha samjhaiye batao bata bataiye kitne kitni kitna saar saaransh hisse
        zaroori zaruri ruko baare bare"""
    ),
    in_english=dict.fromkeys(("kitne", "kitni"), "how many")
    | dict.fromkeys(("kyon", "kyun", "kyu"), "why")
    | dict.fromkeys(("kaun", "kaunsa", "kaunsi", "kaunse", "kis"), "which")
    | {"kitna": "how much", "kaise": "how", "kya": "what", "kab": "when", "kahan": "where"},
)

_FUNCTION_WORDS = word_set(
    """aap aapne ab abhi agar aisa aise aisi alag alawa andar apna apne apni aur baad baaki
        bahut balki bas beech bhi bilkul bina di diya diye dono dete deta deti ek gaya gaye gayi
        haan hai hain har hi ho hoga hon hona hone hota hote hoti hua hue hui in inhe inhone inka
        inke inki inmein is ise iska iske iski isko isliye ismein isne isse jaata jaate jaati jab
        jabki jaisa jaise jata jate jati ji jin jinmein jis jise jismein jisse jo ka kaafi kab
        kahan kai kaise kam kar karke karna karne karta karte karti karo kaun ke ki kis kisi kiya
        kiye ko koi kuch kya kyon kyun kyunki lagbhag lekin li liya liye magar mein mila mile mili
        na nahi nahin ne paas par pe pehle phir raha rahe rahi rakha rakhi saath sab sabhi sabse
        sakta sakte sakti se sirf taaki tab tak tarah tha thi thin toh un unhe unhein unhone unka
        unke unki unmein uska uske uski usmein usse wahan wala wale wali waala waale waali wo woh
        ya yaani yahan yani ye yeh zyada"""
)

HINGLISH = Language(
    name="Hinglish",
    lines=_LINES,
    style=_STYLE,
    numbers=_NUMBERS,
    cues=_CUES,
    requests=_REQUESTS,
    function_words=ENGLISH.function_words | _FUNCTION_WORDS,
    framing_words=ENGLISH.framing_words
    | word_set(
        """aasan achha anusaar asal baat bataya batata batate darasal galat kaha kehta kehte matlab
        mutabik poora poori puri sahi sawaal shabdon theek ulta"""
    ),
    in_english=partial(in_rough_english, left_out=_FUNCTION_WORDS | {"the"}),
    foreign_script=re.compile(r"[\u0900-\u097f]"),
)
