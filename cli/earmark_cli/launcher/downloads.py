"""Fetching the local models that the settings call for."""

import sys

import earmark_answer.models
import earmark_speech.models
from earmark.models import Model
from earmark.settings import Settings


def missing_models(settings: Settings) -> list[Model]:
    needed = earmark_speech.models.needed(settings) + earmark_answer.models.needed(settings)
    return [model for model in needed if not model.folder(settings.cache_dir).is_dir()]


def download_models(settings: Settings) -> None:
    missing = missing_models(settings)
    for number, model in enumerate(missing, 1):
        print(f"Downloading model {number} of {len(missing)}: {model.repo}", file=sys.stderr)
        model.ensure(settings.cache_dir)
