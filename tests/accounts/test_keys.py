import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from pydantic import SecretStr

from earmark import access, keys
from earmark.providers.base import Message, Prompt
from earmark.providers.connect import connect
from earmark.settings import Settings
from earmark.vendors import VendorError
from tests.accounts.site import everything_stored
from tests.support.vendors import Claude, Sarvam

KEY = "sk-my-own-key"


def save(client, vendor, key=KEY):
    return client.put(f"/api/account/keys/{vendor}", json={"key": key})


def choose(client, **providers):
    return client.patch("/api/account/providers", json=providers)


def in_use(site, owner):
    """The vendor and key for text, then for speech."""
    with site.runtime.db.read() as db:
        kinds = (access.text_vendor, access.speech_vendor)
        vendors = [kind(db, site.runtime.settings, owner) for kind in kinds]
    return [vendor and (vendor.name, vendor.api_key.get_secret_value()) for vendor in vendors]


@pytest.mark.usefixtures("each_database")
def test_a_listener_uses_their_own_key_and_nobody_else_does(host):
    site = host(sarvam_api_key="operator's")
    member, other, operators = site.member(), site.member(), ("sarvam", "operator's")
    save(member, "claude", f" {KEY}\n")
    assert in_use(site, member.id) == [("claude", KEY), operators]
    assert in_use(site, other.id) == [operators, operators]

    choose(member, text_provider="sarvam")
    choose(member, speech_provider="local")
    assert in_use(site, member.id) == [operators, None]
    save(member, "sarvam", "first")
    save(member, "sarvam", "second")
    assert in_use(site, member.id) == [("sarvam", "second"), None]

    choose(member, text_provider="claude", speech_provider=None)
    assert member.delete("/api/account/keys/claude").json()["text_provider"] == "sarvam"
    assert in_use(site, member.id) == [("sarvam", "second")] * 2


def test_only_the_provider_that_the_operator_offers_can_be_chosen(host):
    site = host(sarvam_api_key="a", anthropic_api_key="b", speech_provider="local")
    member = site.member()
    assert choose(member, text_provider="claude").status_code == 409
    assert choose(member, speech_provider="sarvam").status_code == 409
    assert in_use(site, member.id) == [("sarvam", "a"), None]


def test_only_the_operator_sets_an_address(site):
    member = site.member()
    member.put("/api/account/keys/claude", json={"key": KEY, "base_url": "http://127.0.0.1:1"})
    assert save(member, "openai").status_code == 422
    with site.runtime.db.read() as db:
        vendor = access.text_vendor(db, site.runtime.settings, member.id)
    assert vendor.base_url == site.runtime.settings.anthropic_base_url


@pytest.mark.parametrize("key", ["", "two words", "sk-é", "sk\r\nHost: x", "k" * 501, 7])
def test_what_cannot_be_a_key_is_refused_and_not_repeated(site, key):
    refused = save(site.member(), "sarvam", key)
    assert refused.status_code == 422
    assert not key or str(key) not in refused.text


def test_a_key_is_stored_sealed_and_opens_only_in_its_own_row(site):
    member, settings = site.member(), site.runtime.settings
    save(member, "claude")
    (row,) = everything_stored(site.runtime)["vendor_keys"]
    assert KEY.encode() not in row.sealed
    assert keys.unseal(settings, member.id, "claude", row.sealed) == SecretStr(KEY)
    assert keys.unseal(settings, "another", "claude", row.sealed) is None
    assert keys.unseal(settings, member.id, "sarvam", row.sealed) is None


def test_each_data_folder_makes_one_secret_of_its_own(tmp_path):
    here, there = Settings(data_dir=tmp_path / "a"), Settings(data_dir=tmp_path / "b")
    with ThreadPoolExecutor(8) as pool:
        sealed = list(pool.map(lambda _: keys.seal(here, "me", "claude", SecretStr(KEY)), range(8)))
    assert {keys.unseal(here, "me", "claude", one) for one in sealed} == {SecretStr(KEY)}
    assert keys.unseal(there, "me", "claude", sealed[0]) is None
    assert stat.S_IMODE((tmp_path / "a" / "secret").stat().st_mode) == 0o600


def test_several_hosts_must_be_given_the_secret(host, tmp_path):
    elsewhere = tmp_path.as_uri()
    assert "EARMARK_SECRET" in save(host(blob_url=elsewhere).member(), "claude").json()["detail"]
    assert save(host(blob_url=elsewhere, secret="s" * 32).member(), "claude").status_code == 200


@pytest.mark.parametrize("server", [Sarvam, Claude])
def test_a_key_that_can_no_longer_be_read_fails_without_the_operators_being_used(host, server):
    with server() as vendor:
        member = host(secret="a" * 32, **vendor.options).member()
        save(member, vendor.name)
        changed = host(secret="b" * 32, **vendor.options)
        settings = changed.runtime.settings
        with changed.runtime.db.read() as db:
            provider = connect(access.answering_vendor(db, settings, member.id), settings)
        with pytest.raises(VendorError, match="did not accept your key"):
            list(provider.stream(Prompt("Say.", [Message("user", "Hello")], 10), Event()))
        assert vendor.chat.requests == []
    browser = changed.visitor()
    browser.cookies.update(member.cookies)
    assert browser.get("/api/account").json()["keys"] == [
        {"vendor": vendor.name, "readable": False}
    ]


def test_with_accounts_off_the_one_listener_can_keep_a_key(host):
    site = host(accounts="off")
    assert save(site.visitor(), "sarvam").json()["speech_provider"] == "sarvam"
    assert in_use(site, "local") == [("sarvam", KEY)] * 2
