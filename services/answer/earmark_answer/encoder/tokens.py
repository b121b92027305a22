"""A pair of texts as the ids that a cross-encoder reads."""

import json
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

MAX_TOKENS = 256


class Tokens(NamedTuple):
    ids: list[int]
    segments: list[int]


def tokenizer_in(folder: Path) -> Callable[[str, str], Tokens]:
    text = (folder / "tokenizer.json").read_text(encoding="utf-8")
    if (spec := json.loads(text))["model"]["type"] == "Unigram":
        return _Unigram(spec).encode
    tokenizer = Tokenizer.from_str(text)
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def encode(first: str, second: str) -> Tokens:
        encoding = tokenizer.encode(first, second)
        return Tokens(encoding.ids, encoding.type_ids)

    return encode


class _Unigram:
    """The library's own takes 105 MB for DeBERTa's 128,000 pieces: more than the model's layers."""

    def __init__(self, spec: dict[str, Any]) -> None:
        vocabulary = spec["model"]["vocab"]
        self._ids = {piece: id_ for id_, (piece, _) in enumerate(vocabulary)}
        self._scores = array("d", (score for _, score in vocabulary))
        self._longest = max(map(len, self._ids))
        self._unknown: int = spec["model"]["unk_id"]
        self._scores[self._unknown] = min(self._scores) - 10
        del vocabulary[self._unknown + 1 :]
        self._splitter = Tokenizer.from_str(json.dumps(spec))

    def encode(self, first: str, second: str) -> Tokens:
        """The first text gives way if the two are too long."""
        opening, separator = self._ids["[CLS]"], self._ids["[SEP]"]
        tail = [*self._encode(second)[: MAX_TOKENS // 2], separator]
        head = [opening, *self._encode(first)[: MAX_TOKENS - len(tail) - 2], separator]
        return Tokens([*head, *tail], [0] * len(head) + [1] * len(tail))

    def _encode(self, text: str) -> list[int]:
        normal = self._splitter.normalizer.normalize_str(text)
        words = self._splitter.pre_tokenizer.pre_tokenize_str(normal)[:MAX_TOKENS]
        return [id_ for word, _ in words for id_ in self._pieces(word[:MAX_TOKENS])]

    def _pieces(self, word: str) -> tuple[int, ...]:
        """The likeliest way to cut a word, found for each of its beginnings in turn."""
        best: list[tuple[float, tuple[int, ...]]] = [(0, ())]
        for end in range(1, len(word) + 1):
            starts = range(max(end - self._longest, 0), end)
            found = [(s, id_) for s in starts if (id_ := self._ids.get(word[s:end])) is not None]
            start, id_ = max(
                found or [(end - 1, self._unknown)],
                key=lambda piece: best[piece[0]][0] + self._scores[piece[1]],
            )
            best.append((best[start][0] + self._scores[id_], (*best[start][1], id_)))
        return best[-1][1]
