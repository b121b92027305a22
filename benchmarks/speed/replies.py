"""What the simulated model says: three true sentences of 20 words, none copied from its paper."""

from typing import NamedTuple

from benchmarks.speed.system import Json


class Exchange(NamedTuple):
    question: str
    claims: dict[str, str]
    """Each sentence, and a phrase of the passage that it cites."""

    def reply(self, paper: Json) -> list[str]:
        """In chunks of a word. The ids come with a sentence's last word."""
        chunks = []
        for claim, phrase in self.claims.items():
            cited = next(p["id"] for p in paper["passages"] if phrase in p["text"])
            *words, last = claim.removesuffix(".").split()
            assert len(words) == 19, claim
            chunks += [*(f" {word}" for word in words), f" {last} [{cited}]."]
        return chunks


BIRTHDAYS = [
    Exchange(
        "Why is the number so small?",
        {
            "It stays small since any two guests can match, and each new pair gives the group "
            "one more chance overall.": "every pair is another chance",
            "If you make the group twice as large, the count of its pairs goes up by about four "
            "times over.": "every pair is another chance",
            "People get it wrong as they think of their own birthday, which is not the same "
            "question as this one.": "Intuition goes wrong",
        },
    ),
    Exchange(
        "What do they assume?",
        {
            "They take a year to have 365 days, leave out leap days, and treat each day as equally "
            "likely too.": "We make three assumptions",
            "They also take the guests to be independent of one another, so the room is assumed "
            "to hold no twins.": "We make three assumptions",
            "In real life birthdays are uneven through the year, and that can only push the chance "
            "of a match up.": "Real birthdays are not",
        },
    ),
    Exchange(
        "How do they work it out?",
        {
            "They find the chance that no one has the same birthday, and then take that result "
            "away from one afterwards.": "It is easier to work out",
            "Each new guest has to miss the days already taken, so the second has 364 left and "
            "the third 363.": "It is easier to work out",
            "By that method a class of 30 has a 70.6% chance, and a bus of 50 gets all "
            "of 97.0%.": "In a class of 30",
        },
    ),
]
ATTENTION = [
    Exchange(
        "How is the encoder built?",
        {
            "The encoder is a stack of 6 layers that are all the same, and each one has two "
            "parts inside.": "The encoder is composed of",
            "The first part is self-attention with many heads, and the second is a simple fully "
            "connected feed-forward network as well.": "The encoder is composed of",
            "Both of the parts have a residual connection around them, and layer normalization is "
            "then applied right after each one.": "The encoder is composed of",
        },
    ),
    Exchange(
        "How long did training take?",
        {
            "They trained the base models for 12 hours in all, on a single machine that had 8 "
            "GPUs in it.": "We trained our models on one machine",
            "Each step of training took about 0.4 seconds for the base models, and there were "
            "100,000 such steps in all.": "We trained our models on one machine",
            "The big models took longer, as they were trained for 300,000 steps, which came to "
            "3.5 days in the end.": "We trained our models on one machine",
        },
    ),
]
