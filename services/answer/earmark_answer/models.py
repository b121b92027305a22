"""The local models: one ranks passages for quoting, and one checks what a sentence means."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from earmark.models import Model
from earmark.settings import Settings

if TYPE_CHECKING:
    from earmark_answer.encoder.cross_encoder import CrossEncoder

_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def _convert(source: Path, target: Path) -> None:
    from earmark_answer.encoder.convert import convert

    convert(source, target)


RANKER = Model("ranker-minilm-l6-int8", "cross-encoder/ms-marco-MiniLM-L6-v2", _FILES, _convert)
ENTAILMENT = Model(
    "entailment-deberta-base-int8", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", _FILES, _convert
)

_opened: dict[Path, "CrossEncoder"] = {}
_opening = {model: threading.Lock() for model in (RANKER, ENTAILMENT)}


def needed(settings: Settings) -> list[Model]:
    """The one that the operator's provider uses comes first. A hosted listener may choose."""
    models = [RANKER, ENTAILMENT]
    if settings.default_text_provider != "local":
        models.reverse()
    return models[:1] if settings.accounts == "off" else models


def opened(model: Model, cache_dir: Path) -> "CrossEncoder":
    """Loaded once in a process, when it is first used."""
    from earmark_answer.encoder.cross_encoder import CrossEncoder

    with _opening[model]:
        if (folder := model.folder(cache_dir)) not in _opened:
            _opened[folder] = CrossEncoder(model.ensure(cache_dir))
        return _opened[folder]
