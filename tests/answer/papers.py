"""A small paper of our own, and shorthand for asking it."""

from functools import cache

from earmark.settings import Settings
from earmark_answer.index import PaperIndex
from earmark_ingest.pipeline import read_paper

MOTHS = """\
# Lantern: Counting Moths from Sound

## Abstract

We present Lantern, a model that counts moths from recordings of their wingbeats. Lantern is \
cheaper than light traps and does not harm the insects.

## 1 Introduction

Moth numbers are falling across Europe, and surveys are slow. Volunteers empty light traps by hand \
each morning. We replace the traps with a wingbeat frequency profile (WFP) taken from a microphone.

## 2 Method

The encoder is a stack of 6 identical layers. Each layer has two parts, a filter and a gate.

### 2.1 Training

We trained for 100K steps on 8 P100 cards with L2 regularisation. Training took 12 hours.

Wind adds low rumble to each WFP. We remove all sound below 20 hertz, because the rumble hides \
the slowest wingbeats. The rest is left untouched.

## 3 Results

Lantern scores 28.4 in forests and 41.8 in meadows. It makes fewer errors than the volunteers.

Table 2: Errors by site.

## 4 Conclusion

We show that sound alone is enough to count moths. The protein p53 played no part in this work.

## References

[1] Moth counts in northern meadows. 2019.
"""


@cache
def index_of(markdown=MOTHS):
    return PaperIndex(read_paper(markdown.encode(), "paper.md", Settings()))


def id_of(phrase, markdown=MOTHS):
    return index_of(markdown).place_of(phrase)[0]
