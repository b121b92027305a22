"""Listeners' own keys, encrypted with AES-GCM under the server's secret."""

import os
import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from filelock import FileLock
from pydantic import SecretStr

from earmark.settings import KeyVendorName, Settings

_NONCE_BYTES = 12


def can_keep(settings: Settings) -> bool:
    """With blobs elsewhere there may be several hosts, and each would make up its own secret."""
    return bool(settings.secret) or settings.accounts == "off" or not settings.blob_url


def seal(settings: Settings, owner_id: str, vendor: KeyVendorName, key: SecretStr) -> bytes:
    nonce, plain = os.urandom(_NONCE_BYTES), key.get_secret_value().encode()
    return nonce + _cipher(settings, owner_id, vendor).encrypt(nonce, plain, None)


def unseal(
    settings: Settings, owner_id: str, vendor: KeyVendorName, sealed: bytes
) -> SecretStr | None:
    """None if it was sealed under another secret."""
    if not can_keep(settings):
        return None
    nonce, body = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
    try:
        return SecretStr(_cipher(settings, owner_id, vendor).decrypt(nonce, body, None).decode())
    except InvalidTag:
        return None


def _cipher(settings: Settings, owner_id: str, vendor: KeyVendorName) -> AESGCM:
    """One for each row, so that a sealed key copied to another row does not open."""
    derivation = HKDF(SHA256(), length=32, salt=None, info=f"key {owner_id} {vendor}".encode())
    return AESGCM(derivation.derive(_secret(settings).encode()))


def _secret(settings: Settings) -> str:
    if settings.secret:
        return settings.secret.get_secret_value()
    file = settings.private_folder() / "secret"
    if not file.exists():
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                # Renamed into place, so that neither a reader nor a full disk meets half of one.
                draft = file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(32))
                draft.replace(file)
    return file.read_text()
