"""Every setting, from `EARMARK_*` variables alone."""

from pathlib import Path
from typing import Literal, Self, TypeVar

import platformdirs
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from earmark.errors import EarmarkError

TextProviderName = Literal["local", "sarvam", "claude", "openai"]
SpeechProviderName = Literal["local", "sarvam"]
KeyVendorName = Literal["sarvam", "claude"]
"""The vendors for which a listener may store a key."""
AccountsMode = Literal["off", "open", "invite"]


class FromEnvironment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="EARMARK_", env_ignore_empty=True, frozen=True)


class Settings(FromEnvironment):
    text_provider: TextProviderName | None = None
    speech_provider: SpeechProviderName | None = None

    sarvam_api_key: SecretStr | None = None
    sarvam_base_url: str = "https://api.sarvam.ai"
    sarvam_model: str = "sarvam-105b"
    sarvam_rpm: PositiveInt = 60
    anthropic_api_key: SecretStr | None = None
    anthropic_base_url: str = "https://api.anthropic.com"
    anthropic_model: str = "claude-sonnet-5-6"
    anthropic_rpm: PositiveInt = 1000
    openai_api_key: SecretStr | None = None
    openai_base_url: str = "https://api.openai.com/v1"
    openai_model: str | None = None
    openai_rpm: PositiveInt = 1000

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("earmark"))
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("earmark"))
    redis_url: str | None = None
    database_url: str | None = None
    blob_url: str | None = None
    public_url: str | None = None
    accounts: AccountsMode = "off"
    secret: SecretStr | None = Field(default=None, min_length=32)
    arxiv_base_url: str = "https://export.arxiv.org"

    context_cap: PositiveInt = 60_000
    question_deadline: PositiveFloat = 45
    stall_seconds: PositiveFloat = 12
    audio_cache_mb: PositiveInt = 2048
    quota_papers: PositiveInt = 500
    quota_storage_mb: PositiveInt = 2048
    quota_questions: PositiveInt = 200
    quota_cleaned: NonNegativeInt = 2_000_000
    quota_spoken: NonNegativeInt = 300_000
    quota_rupees: NonNegativeFloat = 1000
    ceiling_rupees: NonNegativeFloat | None = None
    text_rupees_in: NonNegativeFloat | None = None
    text_rupees_out: NonNegativeFloat | None = None
    trace_content: bool = False
    trace_metric_collection: str = ""

    @model_validator(mode="after")
    def _chosen_providers_are_usable(self) -> Self:
        if "sarvam" in (self.text_provider, self.speech_provider) and not self.sarvam_api_key:
            raise ValueError("the provider sarvam needs EARMARK_SARVAM_API_KEY")
        if self.text_provider == "claude" and not self.anthropic_api_key:
            raise ValueError("the provider claude needs EARMARK_ANTHROPIC_API_KEY")
        if self.default_text_provider == "openai" and not self.openai_model:
            raise ValueError("the provider openai needs EARMARK_OPENAI_MODEL")
        return self

    def private_folder(self) -> Path:
        """The data folder, made if need be and then closed to the machine's other users."""
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise EarmarkError(f"Cannot use {self.data_dir} for data: {error.strerror}.") from None
        return self.data_dir.resolve()

    @property
    def default_text_provider(self) -> TextProviderName:
        keys: dict[TextProviderName, SecretStr | None] = {
            "sarvam": self.sarvam_api_key,
            "claude": self.anthropic_api_key,
            "openai": self.openai_api_key,
        }
        return self.text_provider or next((name for name, key in keys.items() if key), "local")

    @property
    def default_speech_provider(self) -> SpeechProviderName:
        return self.speech_provider or ("sarvam" if self.sarvam_api_key else "local")


S = TypeVar("S", bound=FromEnvironment)


def load(kind: type[S]) -> S:
    """Read settings. The error names the variable and never its value, which may be a key."""
    try:
        return kind()
    except ValidationError as error:
        first = error.errors()[0]
        names = "".join(f"EARMARK_{str(name).upper()}: " for name in first["loc"][:1])
        raise EarmarkError(names + first["msg"].removeprefix("Value error, ")) from None
