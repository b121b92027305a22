"""Files, in a folder or in S3. All of a paper's are under its id, so they go together."""

from pathlib import Path

from obstore.store import LocalStore, ObjectStore, from_url

from earmark.settings import Settings


def source(paper_id: str) -> str:
    return f"{paper_id}/source"


def scanned_page(paper_id: str, page: int) -> str:
    return f"{paper_id}/scans/{page}.json"


def page_image(paper_id: str, page: int) -> str:
    return f"{paper_id}/pages/{page}.webp"


def clip(paper_id: str, key: str) -> str:
    return f"{paper_id}/clips/{key}.mp3"


def recording(paper_id: str, question_id: str) -> str:
    return f"{paper_id}/recordings/{question_id}"


def export(paper_id: str, export_id: str) -> str:
    return f"{paper_id}/exports/{export_id}"


class Blobs:
    """A blob appears whole or not at all. Reading a missing one raises `FileNotFoundError`."""

    def __init__(self, settings: Settings) -> None:
        self.store: ObjectStore = (
            from_url(settings.blob_url)
            if settings.blob_url
            else LocalStore(settings.private_folder() / "blobs", mkdir=True, automatic_cleanup=True)
        )

    def put(self, name: str, content: bytes | Path) -> None:
        self.store.put(name, content)

    def get(self, name: str) -> bytes:
        return bytes(self.store.get(name).bytes())

    def size(self, name: str) -> int | None:
        try:
            return self.store.head(name)["size"]
        except FileNotFoundError:
            return None

    def delete(self, *names: str) -> None:
        for name in names:
            try:
                self.store.delete(name)
            except FileNotFoundError:
                continue

    def delete_paper(self, paper_id: str) -> None:
        self.delete(*(blob["path"] for blob in self.store.list(paper_id).collect()))
