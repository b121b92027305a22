"""The tables. Every row has an owner, its own or its paper's, and is deleted with it."""

import secrets
import time
from typing import Annotated, Any, ClassVar, Literal

from sqlalchemy import (
    JSON,
    BigInteger,
    Dialect,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from earmark.events import Outcome
from earmark.languages import Lang
from earmark.paper import Kind, Status
from earmark.settings import KeyVendorName, SpeechProviderName, TextProviderName

LOCAL_OWNER = "local"
"""The one listener when accounts are off."""

TokenKind = Literal["session", "api", "invite", "reset"]


def new_id() -> str:
    return secrets.token_hex(10)


class AnyText(TypeDecorator[str]):
    """PostgreSQL refuses NUL, which both papers and requests can hold."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Now = Annotated[float, mapped_column(default=time.time)]
OwnerId = Annotated[str, mapped_column(ForeignKey("users.id", ondelete="CASCADE"))]
PaperId = Annotated[str, mapped_column(ForeignKey("papers.id", ondelete="CASCADE"))]


class Table(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {str: AnyText, float: Double, Literal: AnyText}


class UserRow(Table):
    __tablename__ = "users"

    id: Mapped[Id]
    email: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    text_provider: Mapped[TextProviderName | None]
    """The listener's choice. None leaves it to `earmark.access`."""
    speech_provider: Mapped[SpeechProviderName | None]
    created_at: Mapped[Now]


class TokenRow(Table):
    """A secret that was handed out. Only its SHA-256 is kept."""

    __tablename__ = "tokens"

    id: Mapped[Id]
    digest: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[TokenKind]
    owner_id: Mapped[str | None] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), index=True
    )
    """An invite has none."""
    name: Mapped[str] = mapped_column(default="")
    created_at: Mapped[Now]
    used_at: Mapped[float | None]
    expires_at: Mapped[float | None]


class KeyRow(Table):
    """A listener's own key. See `earmark.keys`."""

    __tablename__ = "vendor_keys"

    owner_id: Mapped[OwnerId] = mapped_column(primary_key=True)
    vendor: Mapped[KeyVendorName] = mapped_column(primary_key=True)
    sealed: Mapped[bytes]


class UsageRow(Table):
    __tablename__ = "usage"

    owner_id: Mapped[OwnerId] = mapped_column(primary_key=True)
    meter: Mapped[str] = mapped_column(primary_key=True)
    period: Mapped[str] = mapped_column(primary_key=True)
    amount: Mapped[int] = mapped_column(BigInteger)
    rupees: Mapped[float] = mapped_column(server_default="0")
    """What that cost the operator."""


class SpendingRow(Table):
    """A month's cost on the operator's keys. It has no owner, so deleted accounts still count."""

    __tablename__ = "spending"

    period: Mapped[str] = mapped_column(primary_key=True)
    rupees: Mapped[float]


class PaperRow(Table):
    __tablename__ = "papers"
    __table_args__ = (UniqueConstraint("owner_id", "origin"),)

    id: Mapped[Id]
    owner_id: Mapped[OwnerId]
    origin: Mapped[str]
    """The file's SHA-256, or `arxiv:` and an id."""
    file_name: Mapped[str]
    size: Mapped[int] = mapped_column(default=0)
    title: Mapped[str]
    own_title: Mapped[str | None]
    """The listener's name for it, shown in place of `title`."""
    authors: Mapped[list[str]] = mapped_column(JSON, default=list)
    status: Mapped[Status] = mapped_column(default="queued")
    error: Mapped[str | None]
    notices: Mapped[list[dict[str, str]]] = mapped_column(JSON, default=list)
    pages: Mapped[list[tuple[float, float]]] = mapped_column(JSON, default=list)
    over_cap: Mapped[bool] = mapped_column(default=False)
    stage: Mapped[Literal["waiting", "fetching", "reading", "scanning"]] = mapped_column(
        default="waiting"
    )
    pages_to_scan: Mapped[int] = mapped_column(default=0)
    pages_scanned: Mapped[int] = mapped_column(default=0)
    passage_count: Mapped[int] = mapped_column(default=0)
    sentence_count: Mapped[int] = mapped_column(default=0)
    seconds: Mapped[float] = mapped_column(default=0)
    place: Mapped[str | None]
    """The id of the sentence that the listener is at."""
    seconds_heard: Mapped[float] = mapped_column(default=0)
    created_at: Mapped[Now]
    opened_at: Mapped[Now]

    @property
    def shown_title(self) -> str:
        return self.own_title or self.title


class PassageRow(Table):
    __tablename__ = "passages"

    paper_id: Mapped[PaperId] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    kind: Mapped[Kind]
    section: Mapped[str]
    page: Mapped[int]
    text: Mapped[str]
    narrated: Mapped[bool]
    level: Mapped[int]
    references: Mapped[list[str]] = mapped_column(JSON)


class SentenceRow(Table):
    __tablename__ = "sentences"
    __table_args__ = (Index(None, "paper_id", "position"),)

    paper_id: Mapped[PaperId] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    passage_id: Mapped[str]
    position: Mapped[int]
    narrated: Mapped[bool]
    starts_at: Mapped[float]
    """Estimated seconds of narration before it."""
    text: Mapped[str]
    spoken: Mapped[str]
    hinglish: Mapped[str | None]
    """The second spoken form, once it has been written."""
    page: Mapped[int]
    boxes: Mapped[list[tuple[int, float, float, float, float]]] = mapped_column(JSON)


class BatchRow(Table):
    """Sentences that go to the text provider together: to be cleaned, or put into Hinglish."""

    __tablename__ = "batches"

    paper_id: Mapped[PaperId] = mapped_column(primary_key=True)
    lang: Mapped[Lang] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    """Of its first sentence."""
    sentence_ids: Mapped[list[str]] = mapped_column(JSON)
    state: Mapped[Literal["waiting", "done", "fell_back"]] = mapped_column(default="waiting")
    taken_by: Mapped[int | None]
    """The `CleanBatch.turn` that is working on it."""


class QuestionRow(Table):
    __tablename__ = "questions"
    __table_args__ = (Index(None, "paper_id", "created_at"), Index(None, "outcome", "deadline"))

    id: Mapped[Id]
    owner_id: Mapped[OwnerId] = mapped_column(index=True)
    paper_id: Mapped[PaperId]
    text: Mapped[str | None]
    """As typed or transcribed. A question that never had one is left out of history."""
    passage_id: Mapped[str | None]
    sentence_id: Mapped[str | None]
    lang: Mapped[Lang]
    voice: Mapped[str | None]
    """None when the answer is not to be spoken."""
    hands_free: Mapped[bool] = mapped_column(default=False)
    last_event: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[Outcome | None]
    flag: Mapped[str | None]
    """Set, perhaps to nothing, when the listener says that the answer is wrong."""
    deadline: Mapped[float]
    created_at: Mapped[Now]


class EventRow(Table):
    __tablename__ = "events"

    question_id: Mapped[str] = mapped_column(
        ForeignKey("questions.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    body: Mapped[str]


class ClipRow(Table):
    """One sentence in one voice. The row outlives its audio, which can be made again."""

    __tablename__ = "clips"

    paper_id: Mapped[PaperId] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
    voice: Mapped[str]
    lang: Mapped[Lang]
    size: Mapped[int | None]
    """None while there is no audio."""
    error: Mapped[str | None]
    used_at: Mapped[Now] = mapped_column(index=True)


class BookmarkRow(Table):
    __tablename__ = "bookmarks"

    paper_id: Mapped[PaperId] = mapped_column(primary_key=True)
    sentence_id: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[Now]


class ExportRow(Table):
    __tablename__ = "exports"

    id: Mapped[Id]
    paper_id: Mapped[PaperId] = mapped_column(index=True)
    format: Mapped[Literal["m4b", "mp3"]]
    voice: Mapped[str]
    status: Mapped[Status] = mapped_column(default="queued")
    error: Mapped[str | None]
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    size: Mapped[int] = mapped_column(BigInteger, default=0)
    created_at: Mapped[Now]


class JobRow(Table):
    """A task that has not finished. See `earmark.jobs`."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "owner_id", "queue", "priority"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    owner_id: Mapped[OwnerId]
    paper_id: Mapped[PaperId] = mapped_column(index=True)
    name: Mapped[str]
    payload: Mapped[dict[str, Any]] = mapped_column(JSON)
    queue: Mapped[str]
    priority: Mapped[int]
    attempts: Mapped[int] = mapped_column(default=0)
    leased_until: Mapped[float | None]
    """None while it waits in Redis."""
    created_at: Mapped[Now]
    sent_at: Mapped[Now]
