import math
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from earmark import access, prices, quotas, usage
from earmark.paper import MAX_BYTES
from earmark.providers.base import Usage
from earmark.quotas import OverQuotaError
from earmark.settings import Settings
from earmark.store import questions
from earmark.store.tables import ExportRow
from earmark_gateway.accounts import users
from earmark_gateway.questions.asking import ask_typed
from earmark_gateway.questions.schemas import TypedQuestion
from earmark_ingest.pipeline import read_paper
from earmark_ingest.tasks import HANDLERS as INGEST
from tests.accounts.site import PAPER, allowance, everything_stored, upload
from tests.support.work import store_paper, work_off

on_both_databases = pytest.mark.usefixtures("each_database")


def race(attempt, count):
    with ThreadPoolExecutor(12) as pool:
        return list(pool.map(attempt, range(count)))


def charged(site, owner, meter, amount):
    try:
        with site.runtime.db.write() as tx:
            usage.charge(tx, owner, meter, amount)
    except OverQuotaError:
        return False
    return True


def used(site, owner, quota):
    with site.runtime.db.read() as db:
        return quotas.used(db, owner, quota)


def ready_paper(site, owner):
    passages = read_paper(PAPER.encode(), "paper.md", site.runtime.settings).passages
    return store_paper(site.runtime, passages, owner)


@on_both_databases
@pytest.mark.parametrize("quota", [{"quota_papers": 5}, {"quota_storage_mb": 1}])
def test_uploads_that_race_through_two_gateways_stop_at_the_quota(host, quota):
    sites = [host(**quota), host(**quota)]
    browsers = [sites[0].member(), sites[1].visitor()]
    browsers[1].cookies.update(browsers[0].cookies)
    replies = race(lambda n: upload(browsers[n % 2], f"{n:02}" * 100_000), 24)
    assert sorted(reply.status_code for reply in replies) == [202] * 5 + [429] * 19
    assert all(reply.headers["Retry-After"] for reply in replies if reply.status_code == 429)
    assert len(sites[0].runtime.blobs.store.list().collect()) == 5

    kept = next(n for n, reply in enumerate(replies) if reply.is_success)
    assert upload(browsers[0], f"{kept:02}" * 100_000).json() == replies[kept].json()
    browsers[0].delete(f"/api/papers/{replies[kept].json()['id']}")
    assert upload(browsers[0], "ab" * 100_000).status_code == 202


@on_both_databases
@pytest.mark.parametrize("meter", ["questions", "cleaned", "spoken"])
def test_charges_that_race_stop_at_the_quota(host, meter):
    site = host(sarvam_api_key="key", **{f"quota_{meter}": 100})
    owner = site.member().id
    assert sum(race(lambda _: charged(site, owner, meter, 7), 40)) == 14
    assert used(site, owner, meter) == 98


@on_both_databases
def test_listeners_who_race_stop_at_their_share_and_at_the_ceiling(host):
    site = host(sarvam_api_key="key", quota_rupees=20, ceiling_rupees=40)
    owners = [site.member().id for _ in range(3)]
    # A thousand characters are three rupees.
    assert sum(race(lambda _: charged(site, owners[0], "spoken", 1000), 20)) == 6
    assert sum(race(lambda n: charged(site, owners[n % 3], "spoken", 1000), 40)) == 7
    assert used(site, owners[0], "ceiling") == pytest.approx(39)

    users.remove(site.runtime, owners[0])
    assert not charged(site, site.member().id, "spoken", 1000)


def test_a_refund_gives_back_the_money_too(host):
    site = host(sarvam_api_key="key", ceiling_rupees=30)
    member = site.member()
    charged(site, member.id, "spoken", 4000)
    # The ceiling would end before the listener's own 300,000 do.
    assert allowance(member, "spoken")["left"] == pytest.approx(6000, abs=1)
    with site.runtime.db.write() as tx:
        usage.refund(tx, member.id, "spoken", 4000)
    assert [used(site, member.id, quota) for quota in ("spoken", "rupees", "ceiling")] == [0, 0, 0]


def test_answers_and_transcription_spend_the_ceiling_and_then_go_local(host):
    site = host(
        anthropic_api_key="a", sarvam_api_key="b", text_provider="claude", ceiling_rupees=20
    )
    member, payer, settings = site.member(), site.member(), site.runtime.settings
    for vendor in ("claude", "sarvam"):
        payer.put(f"/api/account/keys/{vendor}", json={"key": "own"})

    def use(owner):
        with site.runtime.db.write() as tx:
            writer = access.answering_vendor(tx, settings, owner)
            ear = access.listening_vendor(tx, settings, owner)
            if writer and ear:
                usage.bill_answer(tx, owner, writer, Usage(100_000, 1000))
                usage.bill_transcription(tx, owner, ear, 59.5)
        return [vendor and vendor.name for vendor in (writer, ear)]

    assert use(member.id) == ["claude", "sarvam"]
    assert (use(member.id), use(payer.id)) == ([None, None], ["claude", "sarvam"])
    assert used(site, member.id, "ceiling") == pytest.approx(18 + 0.9 + 0.49)
    told = [one.get("/api/choices").json()["notices"] for one in (member, payer)]
    assert [[notice["code"] for notice in all_] for all_ in told] == [
        ["local_voice", "quoting"],
        [],
    ]


def test_a_model_that_costs_nothing_outlasts_the_ceiling(host):
    site = host(text_provider="openai", openai_model="llama", ceiling_rupees=0)
    owner = site.member().id
    assert charged(site, owner, "cleaned", 1000)
    with site.runtime.db.read() as db:
        assert access.answering_vendor(db, site.runtime.settings, owner).name == "openai"


def test_the_operator_can_state_a_price():
    settings = Settings(anthropic_api_key="key", text_rupees_in=10, text_rupees_out=50)
    tokens = Usage(input_tokens=2_000_000, output_tokens=100_000, cached_tokens=1_000_000)
    assert prices.text(settings, tokens) == pytest.approx(10 + 1 + 5)


@pytest.mark.parametrize(("reason", "left"), [("cancelled", 0), ("broke", 1)])
def test_a_stopped_answer_counts_and_our_own_failure_does_not(host, reason, left):
    site = host(quota_questions=1)
    member = site.member()
    paper = ready_paper(site, member.id)
    question_id = ask_typed(site.runtime, paper, TypedQuestion(question="How many layers?"))
    refused = member.post(f"/api/papers/{paper.id}/questions", json={"question": "And why?"})
    assert refused.status_code == 429
    assert 0 < int(refused.headers["Retry-After"]) <= 86400
    with site.runtime.db.write() as tx:
        questions.abandon(tx, question_id, reason)
    assert allowance(member, "questions")["left"] == left


def test_audiobooks_take_storage(host):
    site = host(quota_storage_mb=1)
    member = site.member()
    paper = ready_paper(site, member.id)
    with site.runtime.db.write() as tx:
        tx.add(ExportRow(paper_id=paper.id, format="mp3", voice="john", size=2**20))
    assert allowance(member, "storage")["left"] == 0
    assert upload(member).status_code == 429
    assert member.post("/api/papers/arxiv", json={"reference": "1706.03762"}).status_code == 429
    assert member.post(f"/api/papers/{paper.id}/exports", json={"format": "m4b"}).status_code == 429


def test_an_arxiv_paper_that_turns_out_too_large_is_not_kept(host, tmp_path):
    (tmp_path / "pdf").mkdir()
    (tmp_path / "pdf" / "1706.03762").write_bytes(b"%PDF-" + bytes(2**20))
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), files) as arxiv:
        Thread(target=arxiv.handle_request, daemon=True).start()
        site = host(quota_storage_mb=1, arxiv_base_url=f"http://127.0.0.1:{arxiv.server_port}")
        member = site.member()
        member.post("/api/papers/arxiv", json={"reference": "1706.03762"}).raise_for_status()
        work_off(site.runtime, INGEST)
    (paper,) = member.get("/api/papers").json()["items"]
    assert paper["error"].startswith("That does not fit in your 1 MB.")
    assert site.runtime.blobs.store.list().collect() == []


def test_an_audiobook_that_the_allowance_cannot_finish_is_not_begun(host):
    site = host(sarvam_api_key="key", quota_spoken=20)
    member = site.member()
    exports = f"/api/papers/{ready_paper(site, member.id).id}/exports"
    assert member.post(exports, json={"voice": "shubh"}).status_code == 429
    assert member.post(exports, json={"voice": "john"}).status_code == 202


def test_quotas_are_on_only_when_hosted():
    alone, hosted = Settings(), Settings(accounts="invite")
    for quota in ("papers", "storage", "questions", "cleaned", "spoken", "rupees", "ceiling"):
        assert quotas.limit(hosted, quota) < quotas.limit(alone, quota) == math.inf
    assert quotas.limit(Settings(ceiling_rupees=100), "ceiling") == 100


def test_periods_end_at_midnight_utc():
    def at(*moment):
        return datetime(*moment, tzinfo=UTC).timestamp()

    assert quotas.period_of("spoken", at(2027, 12, 31, 23, 59)) == ("2027-12", at(2028, 1, 1))
    assert quotas.period_of("questions", at(2028, 2, 28, 12)) == ("2028-02-28", at(2028, 2, 29))


def test_a_body_that_is_too_large_is_told_the_limit(site):
    member = site.member()
    # Only the length is sent: the refusal does not wait for the rest.
    promised = {"Content-Length": str(2 * MAX_BYTES)}
    large = member.post("/api/papers", files={"file": ("a.pdf", b"%PDF")}, headers=promised)
    assert (large.status_code, large.json()["detail"][-16:]) == (413, "limit is 100 MB.")
    unannounced = member.post("/api/papers/arxiv", content=iter([b" " * 70_000]))
    assert (unannounced.status_code, unannounced.json()["detail"][-9:]) == (413, "is 64 KB.")
    assert everything_stored(site.runtime)["papers"] == []
