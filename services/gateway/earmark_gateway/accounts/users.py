"""Making, finding and removing accounts."""

import unicodedata

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from earmark import quotas
from earmark.runtime import Runtime
from earmark.store.database import Transaction
from earmark.store.tables import LOCAL_OWNER, JobRow, PaperRow, QuestionRow, UserRow, new_id
from earmark_gateway.accounts import tokens
from earmark_gateway.papers import library


def normal_email(email: str) -> str:
    return unicodedata.normalize("NFC", email.strip().lower())


def find(db: Session, email: str) -> UserRow | None:
    return db.scalar(select(UserRow).filter_by(email=normal_email(email)))


def create(tx: Transaction, email: str, password_hash: str) -> UserRow | None:
    """None if the address is taken."""
    row = tx.insert(UserRow).values(id=new_id(), email=email, password_hash=password_hash)
    return tx.scalar(row.on_conflict_do_nothing().returning(UserRow))


def set_password(tx: Transaction, user: UserRow, password_hash: str) -> None:
    """Whoever knew the old one is signed out."""
    user.password_hash = password_hash
    tokens.revoke(tx, user.id, "session", "reset")


def remove(runtime: Runtime, owner_id: str) -> None:
    with runtime.db.write(alone=True) as tx:
        paper_ids = library.delete_rows(tx, PaperRow.owner_id == owner_id)
        tx.execute(delete(UserRow).filter_by(id=owner_id))
    for paper_id in paper_ids:
        runtime.blobs.delete_paper(paper_id)


def adopt_local_papers(tx: Transaction, owner_id: str) -> int:
    """Hand over what was added with accounts off, whatever the quotas, and say how many papers."""
    quotas.take_turn(tx, owner_id)
    own = set(tx.scalars(select(PaperRow.origin).filter_by(owner_id=owner_id)))
    papers = tx.scalars(select(PaperRow).filter_by(owner_id=LOCAL_OWNER)).all()
    for paper in papers:
        paper.owner_id = owner_id
        if paper.origin in own:
            # Each copy has a place and a history of its own, so both are kept.
            paper.origin += f" {paper.id}"
    for table in (QuestionRow, JobRow):
        tx.execute(update(table).filter_by(owner_id=LOCAL_OWNER).values(owner_id=owner_id))
    return len(papers)
