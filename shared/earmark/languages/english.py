"""English."""

import re

from num2words import num2words

from earmark.languages.language import (
    Cues,
    Language,
    Lines,
    NumberWords,
    Requests,
    any_of,
    word_set,
)

_LINES = Lines(
    answered="Back to the paper.",
    quoted="That was a quotation: the paper's closest words, which may not answer you.",
    declined="The paper doesn't say.",
    nothing_near="I found nothing near that in the paper.",
    stopped="I stopped there, because I couldn't confirm the next sentence in the paper.",
    too_long="I stopped there, to keep the answer short.",
    fallback="I couldn't confirm an answer in the paper. Try asking another way.",
    silence="The model gave no answer. Please ask again.",
    cancelled="Stopped.",
    deadline="The answer took too long, so I stopped. Please ask again.",
    broke="Something went wrong on my side. Please ask again.",
    not_heard="I didn't catch that.",
    long_recording="That was longer than thirty seconds. Please ask more briefly.",
    bad_recording="I could not open that recording. It should be WebM, Ogg, MP four, WAV or FLAC.",
    no_such_section="I couldn't find that section.",
    last_section="This is the last section.",
    the_paper="the paper",
    commands={
        "pause": "Paused.",
        "continue": "Continuing.",
        "repeat": "Repeating.",
        "back": "Going back.",
        "skip": "Skipping.",
        "go_to": "Going there.",
        "faster": "Speeding up.",
        "slower": "Slowing down.",
        "bookmark": "Bookmarked.",
    },
    vendor={
        "bad_key": "The provider refused the API key. Please check the key.",
        "no_credit": "The account with the provider is out of credit.",
        "rate_limited": "The provider has hit its rate limit. Please ask again shortly.",
        "unavailable": "The provider is unavailable. Please ask again shortly.",
        "stalled": "The provider stalled and the call timed out. Please ask again.",
        "cut_short": "The provider's reply was cut short. Please ask again.",
        "budget": "The model used up its token budget before it finished. Please ask again.",
        "refused": "The provider refused the request.",
    },
)

_STYLE = """\
Write in plain spoken English. For example:
Not quite. The trial followed 412 adults for 6 months [p14]. Most were nurses [p14, p15]."""

_SMALL = [*range(20), *range(20, 100, 10)]
_MULTIPLYING = {"halv": "1/2", "doubl": "2", "tripl": "3", "quadrupl": "4", "quintupl": "5"}
_NUMBERS = NumberWords(
    # A hyphen at the end of a printed line may be lost: "eightynine".
    small={num2words(n).replace("-", ""): n for n in range(100)},
    scales={"dozen": 12, "hundred": 100}
    | {num2words(10**n).split()[1]: 10**n for n in (3, 6, 9, 12)},
    ordinals={num2words(n, to="ordinal"): n for n in _SMALL},
    fractions={"half": "1/2", "quarter": "1/4", "quarters": "1/4", "twice": "2", "thrice": "3"}
    | {verb + end: by for verb, by in _MULTIPLYING.items() for end in ("e", "es", "ed", "ing")}
    | {f"{num2words(n, to='ordinal')}s": f"1/{n}" for n in range(3, 11)},
    articles=word_set("one"),
)

_NOT = r"not|\w+n['’]t|cannot|never|no|nowhere|neither|nor|without|rather than|instead of|unlike"
_CUES = Cues(
    about=any_of(
        r"about|around|roughly|approximately|approx|nearly|almost|close to|some|or so|near",
        r"just (?:over|under|above|below)|an estimated|on the order of|circa|[~≈](?=\s)",
    ),
    above=any_of(
        r"over|above|(?:more|greater|higher) than|at least|upwards of|exceed\w*|beyond|or more"
    ),
    below=any_of(r"under|below|(?:less|fewer|lower) than|at most|up to|within|or (?:less|fewer)"),
    difference=any_of(
        r"by|more|less|fewer|\w+er than|higher|lower|better|worse|larger|smaller|longer|shorter",
        r"faster|slower|gap|gain\w*|differen\w+|margin|ahead|behind|above|below|apart|extra",
        r"improve\w+|increase\w*|decrease\w*|drop(?:s|ped)?|reduc\w+",
        r"bigger|greater|quicker|cheaper|earlier|later|sooner|older|younger|additional|short of",
        r"r[io]se|boost\w*|lead|beats?|outperform\w*|trails?|sav(?:es?|ed|ing)|adds?|added",
        r"remain\w*|other|rest|leaves|leaving|left",
    ),
    ratio=any_of(r"times|\w*fold|factor|ratio|per|each|average|\d+(?:\.\d+)?[x×]"),
    total=any_of(r"total\w*|in all|altogether|together|combined|overall|sum|between them"),
    only=any_of(r"only|just|exactly|has|have|had|uses?|used|for|on|with|of|is|was|to"),
    fall=any_of(
        r"negative\w*|f[ae]ll\w*|drop(?:s|ped)?|decreas\w+|declin\w+|reduc\w+|lower\w*|less|fewer",
        r"los[ste]\w*|down|below|cut\w*|worse|shr[aiu]nk\w*|smaller|shorter|inverse\w*|differen\w+",
    ),
    denial=re.compile(
        rf"\b(?:{_NOT}|if|whether|you(?:r| (?:asked|said|mentioned|heard|suggested)))\b.*#"
        r"|#.*\b(?:(?:is|are|was|were|does|do)(?: not|n['’]t)|wrong|incorrect|never|nowhere)\b",
        re.IGNORECASE,
    ),
    agreement=re.compile(
        r"^\W*(?:yes|yeah|right|correct|exactly|indeed|true|that['’]?s (?:right|correct|true))\b"
        r"|\b(?:as you|you(?:['’]re| are) (?:right|correct)|not (?:only|just))\b",
        re.IGNORECASE,
    ),
    clause_break=re.compile(
        r"[;:()—]|,(?!\d)|\s[-–]\s|\b(?:and|but|while|whereas|because|so|which|though|although)\b",
        re.IGNORECASE,
    ),
)

_IT = r"(?: (?:it|this|that|here|reading|playing|(?:the|this|that) (?:reading|paper|one)))?"
_PART = r"(?:section|part|chapter|bit)"
_JUST_HEARD = rf"{_IT}(?: (?:the |that |this )?(?:last )?(?:sentence|line|bit|part))?"
_AGAIN = r"(?:again|once (?:more|again)|one more time)"
_SPEAK = rf"(?:(?:go|read|speak|talk|play){_IT} )?"
_A_BIT = r"(?:a (?:little )?(?:bit|little|touch) |much |even )?"
_SUMMARY = (
    r"(?:summar\w+|sum up|recap\w*|gist|overview|tl ?dr|(?:main|key) (?:point|idea|takeaway)s?)"
)
_REQUESTS = Requests(
    commands={
        "pause": rf"(?:pause|stop){_IT}|wait|hold on|hang on|be quiet"
        r"|(?:(?:pause|stop|wait|hold on|hang on) )?"
        r"(?:for )?(?:a|one) (?:sec(?:ond)?|moment|minute)",
        "continue": rf"(?:continue|resume|play|unpause|go on|carry on|keep going|go ahead){_IT}"
        r"|keep (?:reading|playing)|read on|start reading|never ?mind",
        "repeat": rf"(?:repeat|replay){_JUST_HEARD}(?: {_AGAIN})?"
        rf"|(?:(?:say|read|play){_JUST_HEARD} )?{_AGAIN}|come again|pardon|what did you say",
        "back": r"(?:go |skip |step |jump )?back(?: up)?"
        r"(?: (?:a|one) (?:little bit|bit|little|sentence|line|step))?"
        r"|rewind|(?:go (?:back )?to )?(?:the )?previous(?: sentence)?",
        "skip": rf"skip(?: ahead| it| (?:the rest of )?(?:this|that|the)(?: current| whole)?"
        rf"(?: {_PART})?| {_PART})?"
        rf"|(?:(?:go|skip|jump|move)(?: on)? to )?(?:the )?next(?: {_PART})?|move on",
        "go_to": r"(?:go|skip|jump|move|take me)(?: back| ahead| on| straight)? to (.+)"
        r"|(?:goto|read(?: me)?|play|start (?:at|from)) (.+)",
        "faster": rf"{_SPEAK}{_A_BIT}(?:faster|quicker)"
        r"|speed (?:it )?up(?: a (?:bit|little))?|(?:that's |it's )?too slow"
        r"|increase (?:the )?speed",
        "slower": rf"{_SPEAK}{_A_BIT}(?:slower|(?:more )?slowly)"
        r"|slow (?:it )?down(?: a (?:bit|little))?|(?:that's |it's )?too fast"
        r"|(?:decrease|reduce) (?:the )?speed",
        "bookmark": r"(?:(?:(?:add|make|set|save) (?:a )?)?book ?mark|(?:mark|save)(?= ))"
        rf"(?: (?:it|here|(?:this|that)(?: (?:sentence|passage|place|spot|{_PART}))?))?"
        r"(?: for later)?",
    },
    filler=r"please|ok|okay|hey|earmark|um|uh|now|just|thanks|thank you|sorry|alright|and"
    r"|(?:can|could|would|will) you|let's|for me",
    recap=any_of(
        rf"(?:{_SUMMARY}|what|everything).* (?:so far|(?:up to|until|till) (?:now|here))",
        r"^(?:\w+ ){0,5}recap$|catch me up|where (?:were|are) we|what did i miss",
    ),
    section_summary=any_of(
        rf"{_SUMMARY}.* {_PART}|{_PART}.* {_SUMMARY}",
        rf"what(?:'s| is| was) (?:this|that) {_PART} about",
    ),
    paper_summary=any_of(
        _SUMMARY, r"what(?:'s| is) (?:this|the) (?:paper|study|article|work) about"
    ),
    authorship=any_of(r"who (?:wrote (?:this|it|the)(?: paper)?|(?:is|are) the authors?)$"),
    pointing=any_of(r"this|that|these|those|it|here|just"),
    asking_words=word_set(
        """mean means meant meaning explain tell say says said paper authors author please hold wait
        hang matter matters important simple simpler simply terms words exactly again understand
        sorry okay ok um uh hey thing part bit number sentence passage paragraph elaborate clarify
        give show describe many much section summarise summarize summary recap gist overview sum
        main key point points idea ideas takeaway takeaways quick quickly brief briefly short"""
    ),
    in_english={},
)

ENGLISH = Language(
    name="English",
    lines=_LINES,
    style=_STYLE,
    numbers=_NUMBERS,
    cues=_CUES,
    requests=_REQUESTS,
    function_words=word_set(
        """a about above across after again against all along also although am among an and another
        any are around as at be because been before being below between both but by can cannot
        could d did didn do does doesn doing don down during each either else even ever every for
        from further had hadn has hasn have haven having he her here hers him his how however i if
        in instead into is isn it its itself just ll m may me might more most much must my neither
        no nor not now of off on once one ones only onto or other others our ours out over own per
        quite rather re really s same shall she should since so some still such t than that the
        their theirs them themselves then there therefore these they this those though through thus
        to too under until up upon us ve very via was wasn we well were weren what when where
        whereas whether which while who whom whose why will with within without won would wouldn
        yes yet you your anything anyone everything everyone something someone nothing"""
    ),
    framing_words=word_set(
        """according actually author basically briefly case correct course describe exactly explain
        fact far find found good great incorrect indeed mean mention nope note opposite paper
        passage plain put question recap report researcher right said say section short show simple
        simply state study suggest summary sure terms true use way words wrong yeah"""
    ),
)
