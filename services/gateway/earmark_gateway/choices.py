"""What this listener can choose from."""

from fastapi import APIRouter
from pydantic import BaseModel

from earmark import access
from earmark.events import MAX_QUESTION_CHARACTERS
from earmark.languages import LANGUAGES, Lang
from earmark.paper import MAX_BYTES, MAX_PAGES, Notice
from earmark.settings import AccountsMode, TextProviderName
from earmark.vendors import Vendor
from earmark.voices import Voice
from earmark_gateway.accounts.allowances import Allowance, allowances, notices
from earmark_gateway.accounts.identity import Owner
from earmark_gateway.state import RuntimeDep

router = APIRouter(tags=["choices"])


class VoiceChoice(BaseModel):
    id: str
    label: str
    paid: bool
    langs: list[Lang]


class LanguageChoice(BaseModel):
    id: Lang
    name: str
    cannot_narrate: str | None
    """Why papers cannot be read aloud in it. Questions can be asked in it all the same."""


class Choices(BaseModel):
    accounts: AccountsMode
    text_provider: TextProviderName
    voices: list[VoiceChoice]
    """The default comes first."""
    languages: list[LanguageChoice]
    allowances: list[Allowance]
    notices: list[Notice]
    """`local_voice` and `quoting`, once an allowance has ended."""
    max_bytes: int = MAX_BYTES
    max_pages: int = MAX_PAGES
    max_question_characters: int = MAX_QUESTION_CHARACTERS


@router.get("/api/choices")
def choices(owner: Owner, runtime: RuntimeDep) -> Choices:
    with runtime.db.read() as db:
        mine = access.providers(db, runtime.settings, owner)
        left, told = allowances(db, mine), notices(db, mine)
    writer, voices = mine.vendor(mine.text), mine.voices
    return Choices(
        accounts=runtime.settings.accounts,
        allowances=left,
        notices=told,
        text_provider=writer.name if writer else "local",
        voices=[
            VoiceChoice(id=v.id, label=v.label, paid=v.provider != "local", langs=list(v.langs))
            for v in voices
        ],
        languages=[
            LanguageChoice(
                id=lang, name=language.name, cannot_narrate=cannot_narrate(lang, writer, voices)
            )
            for lang, language in LANGUAGES.items()
        ],
    )


def cannot_narrate(lang: Lang, writer: Vendor | None, voices: list[Voice]) -> str | None:
    needs = []
    if lang != "en" and writer is None:
        needs.append("a text provider to rewrite the paper")
    if not any(lang in voice.langs for voice in voices):
        needs.append("a Sarvam voice")
    return f"{LANGUAGES[lang].name} narration needs {' and '.join(needs)}." if needs else None
