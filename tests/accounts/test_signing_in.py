import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, update

from earmark.quotas import OverQuotaError
from earmark.store.tables import TokenRow
from earmark_gateway.accounts import tokens
from earmark_gateway.accounts.throttle import Throttle
from tests.accounts.site import PASSWORD, everything_stored, sign_in, sign_up, upload

on_both_databases = pytest.mark.usefixtures("each_database")


def is_signed_in(client):
    return {200: True, 401: False}[client.get("/api/papers").status_code]


def with_token(site, member):
    made = member.post("/api/account/tokens", json={"name": "script"}).json()
    script = site.visitor()
    script.headers["Authorization"] = f"Bearer {made['token']}"
    return script, made


def link(site, kind, owner=None):
    with site.runtime.db.write() as tx:
        return tokens.issue(tx, kind, owner).secret


def admits(ask, *arguments):
    try:
        ask(*arguments)
    except OverQuotaError:
        return False
    return True


def age_tokens(site, **values):
    with site.runtime.db.write() as tx:
        tx.execute(update(TokenRow).values(values))


@on_both_databases
def test_sign_up_sign_out_and_sign_in(site):
    browser = site.visitor()
    assert not is_signed_in(browser)
    sign_up(browser, " Reader@Example.org ")
    assert browser.get("/api/account").json()["email"] == "reader@example.org"
    copied = dict(browser.cookies)

    assert browser.delete("/api/sessions").status_code == 204
    assert not browser.cookies
    thief = site.visitor()
    thief.cookies.update(copied)
    assert not is_signed_in(thief)

    assert sign_in(browser, "READER@example.org").status_code == 201
    assert is_signed_in(browser)
    again = {"email": "reader@example.org", "password": "another password"}
    assert site.visitor().post("/api/accounts", json=again).status_code == 409


@pytest.mark.parametrize("public_url", [None, "https://earmark.example"])
def test_the_cookie_is_closed_to_scripts_and_other_sites(host, public_url):
    browser = host(public_url=public_url).visitor()
    created = browser.post("/api/accounts", json={"email": "a@b.c", "password": PASSWORD})
    flags = set(created.headers["set-cookie"].split("; ")[1:])
    assert {"HttpOnly", "SameSite=lax"} <= flags
    assert ("Secure" in flags) == bool(public_url)
    assert is_signed_in(browser)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"email": "reader", "password": "long enough"}', "email"),
        ('{"email": "a\\u0000@b.c", "password": "long enough"}', "email"),
        ('{"email": "a@b.c", "password": "shortie"}', "password"),
        ('{"email": "a@b.c", "password": "long enough\\ud800"}', "password"),
        ('{"email": "a@b.c", "password": "long enough", "invite": "\\ud800"}', "invite"),
    ],
)
def test_a_bad_sign_up_names_the_field(site, body, field):
    json = {"Content-Type": "application/json"}
    refused = site.visitor().post("/api/accounts", content=body, headers=json)
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith(f"'{field}'")


def test_a_password_is_the_same_however_it_is_composed(site):
    site.visitor().post("/api/accounts", json={"email": "a@b.c", "password": "caf\u00e9 au lait"})
    assert sign_in(site.visitor(), "a@b.c", "cafe\u0301 au lait").status_code == 201


def test_guessing_is_throttled_across_gateways_and_reveals_no_account(host):
    gateways = [host(), host()]
    member = gateways[0].member()

    def guesses(email):
        replies = [sign_in(gateways[n % 2].visitor(), email, "a guess") for n in range(11)]
        assert 800 < int(replies[-1].headers["Retry-After"]) <= 900
        return [(reply.status_code, reply.text) for reply in replies]

    known = guesses(member.email)
    assert [status for status, _ in known] == [401] * 10 + [429]
    assert guesses("nobody@example.org") == known
    assert sign_in(gateways[0].visitor(), member.email).status_code == 429
    assert sign_in(gateways[0].visitor("192.0.2.2"), member.email).status_code == 201


def test_many_addresses_get_thirty_guesses_and_a_household_is_one_address(site):
    def guess(address):
        return admits(Throttle(site.runtime.bus.redis, address).admit_try, "an account")

    assert [guess(f"2001:db8::{n}") for n in range(11)] == [True] * 10 + [False]
    assert [guess(f"192.0.2.{n}") for n in range(21)] == [True] * 20 + [False]


def test_right_passwords_that_come_together_are_not_throttled(site):
    email = site.member().email
    with ThreadPoolExecutor(12) as pool:
        replies = pool.map(lambda browser: sign_in(browser, email), [site.visitor()] * 12)
    assert [reply.status_code for reply in replies] == [201] * 12


def test_guesses_bar_neither_a_new_password_nor_a_namesake_on_the_same_redis(site, host, tmp_path):
    member, browser = site.member(), site.visitor()
    assert [sign_in(browser, member.email, "a guess").status_code for _ in range(11)][-1] == 429

    other = host(data_dir=tmp_path / "other")
    other.runtime.db.migrate()
    assert sign_in(sign_up(other.visitor(), member.email), member.email).status_code == 201
    reset = {"token": link(site, "reset", member.id), "password": "a new password"}
    browser.post("/api/password-resets", json=reset).raise_for_status()
    assert sign_in(browser, member.email, "a new password").status_code == 201


def test_an_address_has_300_sign_ups_and_neither_invites_nor_this_machine_count(host):
    site, by_invite = host(), host(accounts="invite")
    campus = Throttle(site.runtime.bus.redis, "192.0.2.1")
    assert [admits(campus.admit_sign_up) for _ in range(301)] == [True] * 300 + [False]
    assert all(admits(Throttle(site.runtime.bus.redis, "::1").admit_sign_up) for _ in range(301))
    body = {"email": "a@b.c", "password": PASSWORD, "invite": link(site, "invite")}
    assert site.visitor().post("/api/accounts", json=body).status_code == 429
    assert by_invite.visitor().post("/api/accounts", json=body).status_code == 201


def test_without_redis_no_password_is_checked_and_sessions_go_on(site, host, tmp_path):
    member, cut_off = site.member(), host(redis_url=f"unix://{tmp_path}/absent.sock")
    browser = cut_off.visitor()
    assert sign_in(browser, member.email).status_code == 503
    browser.cookies.update(member.cookies)
    assert is_signed_in(browser)


@on_both_databases
def test_an_invite_admits_one_person(host):
    site = host(accounts="invite")

    def join(email, invite):
        body = {"email": email, "password": PASSWORD, "invite": invite}
        return site.visitor().post("/api/accounts", json=body).status_code

    first, second, late = (link(site, "invite") for _ in range(3))
    assert [join("a@b.c", invite) for invite in ("", "made up", first)] == [403, 403, 201]
    assert join("d@e.f", first) == 403
    # A taken address is told only to the invited, and does not use up their invite.
    assert [join("a@b.c", ""), join("a@b.c", second), join("d@e.f", second)] == [403, 409, 201]
    age_tokens(site, expires_at=time.time() - 1)
    assert join("g@h.i", late) == 403


@on_both_databases
def test_a_reset_works_once_and_ends_sessions_and_tokens(site):
    member, browser = site.member(), site.visitor()
    script, _ = with_token(site, member)
    reset = {"token": link(site, "reset", member.id), "password": "a new password"}
    assert browser.post("/api/password-resets", json=reset).status_code == 200
    assert list(map(is_signed_in, (browser, member, script))) == [True, False, False]
    assert browser.post("/api/password-resets", json=reset).status_code == 403
    assert sign_in(member, member.email).status_code == 401
    assert sign_in(member, member.email, "a new password").status_code == 201


def test_a_secret_works_only_as_what_it_is(site):
    member, visitor = site.member(), site.visitor()
    reset = link(site, "reset", member.id)
    visitor.cookies["earmark_session"] = reset
    assert not is_signed_in(visitor)
    as_reset = {"token": member.cookies["earmark_session"], "password": "a new password"}
    assert visitor.post("/api/password-resets", json=as_reset).status_code == 403


def test_changing_the_password_signs_the_other_browsers_out(site):
    member, phone = site.member(), site.visitor()
    sign_in(phone, member.email)
    change = {"password": "a guess", "new_password": "a new password"}
    assert member.put("/api/account/password", json=change).status_code == 403
    change["password"] = PASSWORD
    assert member.put("/api/account/password", json=change).status_code == 204
    assert (is_signed_in(member), is_signed_in(phone)) == (True, False)
    assert sign_in(phone, member.email, "a new password").status_code == 201


def test_a_session_lasts_while_it_is_used(site):
    member = site.member()
    age_tokens(site, used_at=time.time() - 29 * 86400, expires_at=time.time() + 86400)
    assert is_signed_in(member)
    (session,) = everything_stored(site.runtime)["tokens"]
    assert session.expires_at == pytest.approx(time.time() + 30 * 86400, abs=60)
    age_tokens(site, expires_at=time.time() - 1)
    assert not is_signed_in(member)


@on_both_databases
def test_an_api_token_acts_for_its_owner_until_it_is_revoked(site):
    member = site.member()
    script, made = with_token(site, member)
    paper = upload(script).json()
    assert [item["id"] for item in member.get("/api/papers").json()["items"]] == [paper["id"]]
    assert script.post("/api/account/tokens", json={"name": "heir"}).status_code == 403

    (listed,) = member.get("/api/account/tokens").json()["items"]
    assert (listed["name"], "token" in listed, bool(listed["used_at"])) == ("script", False, True)
    assert member.delete(f"/api/account/tokens/{made['id']}").status_code == 204
    assert not is_signed_in(script)


def test_no_secret_is_stored_as_it_was_given(site):
    member = site.member()
    given = [member.cookies["earmark_session"], with_token(site, member)[1]["token"], PASSWORD]
    given += [link(site, "invite"), link(site, "reset", member.id)]
    stored = everything_stored(site.runtime)
    assert len(stored["tokens"]) == 4
    cells = [str(cell) for rows in stored.values() for row in rows for cell in row]
    assert not [secret for secret in given for cell in cells if secret[-20:] in cell]
    assert any(cell.startswith("$argon2id$") for cell in cells)


@pytest.mark.parametrize(("accounts", "queries"), [("off", 0), ("open", 1)])
def test_knowing_the_caller_takes_one_query_at_most(host, accounts, queries):
    site = host(accounts=accounts)
    client, run = site.member() if accounts == "open" else site.visitor(), []
    event.listen(site.runtime.db.engine, "before_cursor_execute", lambda *call: run.append(call[2]))
    assert client.get("/api/papers/none/sentences/p1s1/audio").status_code == 404
    assert len([query for query in run if "FROM papers" not in query]) == queries


def test_with_accounts_off_nobody_signs_up(host):
    visitor = host(accounts="off").visitor()
    refused = visitor.post("/api/accounts", json={"email": "a@b.c", "password": PASSWORD})
    assert (refused.status_code, is_signed_in(visitor)) == (404, True)
    assert visitor.get("/api/choices").json()["accounts"] == "off"
