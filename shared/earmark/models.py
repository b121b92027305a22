"""Local models: downloaded once into the user's cache folder, and opened from there."""

import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from earmark.errors import EarmarkError


@dataclass(frozen=True)
class Model:
    name: str
    """Its folder in the cache. Change it when `files` or `build` changes."""
    repo: str
    files: tuple[str, ...]
    build: Callable[[Path, Path], None]
    """Converts the downloaded folder into the second one."""

    def folder(self, cache_dir: Path) -> Path:
        return cache_dir / "models" / self.name

    def ensure(self, cache_dir: Path) -> Path:
        """The model's folder, fetched first if need be. It appears whole or not at all."""
        folder = self.folder(cache_dir)
        if folder.is_dir():
            return folder
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                self._install(folder)
        return folder

    def _install(self, folder: Path) -> None:
        # Kept until the model is in place, so that an interrupted start keeps its whole files.
        downloads = folder.with_name(f"{self.name}.download")
        for file in self.files:
            self._download(file, downloads)
        built = folder.with_name(f"{self.name}.unfinished")
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir()
        self.build(downloads, built)
        built.rename(folder)
        shutil.rmtree(downloads)

    def _download(self, file: str, downloads: Path) -> None:
        from huggingface_hub import hf_hub_download

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        try:
            hf_hub_download(self.repo, file, local_dir=downloads)
        except Exception as error:
            raise EarmarkError(
                f"Could not download {file} of the model {self.repo} ({type(error).__name__}). "
                "Check the connection and the free disk space, then try again."
            ) from error
