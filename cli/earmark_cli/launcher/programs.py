"""Programs that are not Python's to install."""

import asyncio
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from earmark.errors import EarmarkError


def find_program(name: str, package: str, cache_dir: Path) -> str:
    """The one on PATH, else the one in conda-forge's `package`, which is installed once."""
    if found := shutil.which(name):
        return found
    prefix = cache_dir / name
    prefix.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not (prefix / "installed").exists():
            print(f"Downloading {name} (once).", file=sys.stderr, flush=True)
            try:
                asyncio.run(_install(package, prefix, cache_dir / "conda"))
            except Exception as error:
                raise EarmarkError(
                    f"Could not download {name} ({type(error).__name__}). "
                    "Check the connection, or install it yourself so that it is on PATH."
                ) from error
            (prefix / "installed").touch()
    return str(prefix / "bin" / name)


async def _install(package: str, prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    packages = await solve(
        ["conda-forge"],
        [package],
        gateway=Gateway(cache_dir=downloads),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(packages, prefix, cache_dir=downloads, show_progress=sys.stderr.isatty())
