"""docker-compose.yml: what it says, and its own commands going round the loop as processes."""

import json
import re
import ssl
import subprocess

import pytest

from tests.hosting.staging import FIRST_RUN, herons
from tests.support.deployment import (
    PASSWORD,
    PROJECT,
    SECRETS,
    WORKERS,
    Deployment,
    compose_config,
    required_values,
)
from tests.support.programs import program
from tests.support.scripts import begun
from tests.support.stack import Listener, eventually, free_port
from tests.test_loop import go_round

pytestmark = FIRST_RUN

QUESTION = "What is the chance with 30 people?"
TOKEN = "the-operators-token"
# Caddy is to listen on loopback alone, and to leave this machine's trust store as it is.
CADDY_ON_LOOPBACK = (
    "{\nadmin off\ndefault_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects\n}\n"
)


def services(folder, *options):
    config = compose_config(folder, required_values("https://earmark.example.org"), *options)
    assert (config.returncode, config.stderr) == (0, "")
    return json.loads(config.stdout)["services"]


def published(services):
    ports = [
        (name, port) for name, service in services.items() for port in service.get("ports", ())
    ]
    return {(name, port.get("host_ip"), port["target"]) for name, port in ports}


def test_only_the_gateway_is_published_and_only_the_proxy_beyond_loopback(tmp_path):
    gateway = {("gateway", "127.0.0.1", 8000)}
    assert published(services(tmp_path)) == gateway
    others = {("proxy", None, 80), ("proxy", None, 443), ("traces", "127.0.0.1", 16686)}
    assert published(services(tmp_path, "--profile=https", "--profile=traces")) == gateway | others


@pytest.mark.parametrize("name", ["EARMARK_PUBLIC_URL", *SECRETS])
def test_nothing_secret_has_a_default(tmp_path, name):
    config = compose_config(tmp_path, {**required_values("http://localhost:8000"), name: ""})
    assert config.returncode != 0 and f"{name} is missing" in config.stderr


def test_dotenv_can_name_shared_servers_but_cannot_move_files_off_their_volume(tmp_path):
    shared = {"EARMARK_DATABASE_URL": "postgresql://db/e", "EARMARK_REDIS_URL": "redis://cache"}
    dotenv = {**required_values("http://localhost:8000"), **shared, "EARMARK_DATA_DIR": "/srv"}
    config = json.loads(compose_config(tmp_path, dotenv).stdout)
    for name in ("gateway", "migrate", *WORKERS):
        given = config["services"][name]["environment"]
        assert given.items() >= {**shared, "EARMARK_DATA_DIR": "/data"}.items()


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    url = f"https://localhost:{free_port()}"
    dotenv = {"EARMARK_PUBLIC_URL": f"{url}/", "EARMARK_METRICS_TOKEN": TOKEN}
    with Deployment(tmp_path_factory.mktemp("compose"), dotenv) as system:
        caddyfile = system.on_loopback((PROJECT / "deploy" / "Caddyfile").read_text())
        (system.folder / "Caddyfile").write_text(CADDY_ON_LOOPBACK + caddyfile)
        *shell, line = system.services["proxy"]["command"]
        command = [
            *shell,
            line.replace("/etc/caddy/", "").replace("caddy", f"'{program('caddy')}'"),
        ]
        home = str(system.volume("certificates"))
        system.spawn("proxy", command, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        system.public_url = url
        yield system


@pytest.fixture(scope="module")
def listener(system):
    """Invited by the operator, and coming in over HTTPS."""
    authority = system.volume("certificates") / "caddy/pki/authorities/local/root.crt"
    eventually(lambda: authority.exists() and authority.read_text())
    trust = ssl.create_default_context(cafile=authority)
    with Listener(
        system.public_url, verify=trust, headers={"Origin": system.public_url}
    ) as listener:
        eventually(listener.is_ready)
        account = {"email": "listener@example.org", "password": PASSWORD}
        assert listener.post("/api/accounts", json=account).is_client_error
        link = system.run("gateway", "earmark", "users", "invite")
        invite = re.search(rf"{system.public_url}\S*invite=([\w-]+)", link)[1]
        listener.post("/api/accounts", json={**account, "invite": invite}).raise_for_status()
        yield listener


def test_an_invited_listener_goes_round_the_loop_over_https(listener):
    paper = listener.add_sample()
    assert "70.6" in go_round(listener, paper, QUESTION)
    with listener.asking(paper, QUESTION) as events:
        assert list(events)[-1]["outcome"] == "quoted"
    assert "Content-Encoding" in listener.get(f"/api/papers/{paper['id']}").headers


def test_each_health_check_passes_and_a_worker_that_never_ran_fails_its_own(system):
    checked = [name for name, service in system.services.items() if "healthcheck" in service]
    assert set(checked) == {"gateway", "redis", "postgres", *WORKERS}
    assert [name for name in checked if not system.is_healthy(name)] == []
    assert [name for name in WORKERS if system.is_healthy(f"{name}-unstarted")] == []


def test_redis_is_append_only_and_needs_its_password(system):
    assert system.runtime.bus.redis.config_get("appendonly") == {"appendonly": "yes"}
    ping = [
        program("redis-server").with_name("redis-cli"),
        "-p",
        str(system.ports["redis"]),
        "ping",
    ]
    assert "NOAUTH" in subprocess.run(ping, capture_output=True, text=True).stdout


def test_the_operator_alone_sees_which_queue_is_behind(system, listener):
    system.kill("ingest")
    accepted = listener.post("/api/papers", files={"file": ("paper.md", herons())})
    ingest = json.loads(system.run("gateway", "earmark", "queues", "--json").splitlines()[0])
    assert (ingest["queue"], ingest["waiting"], ingest["wait_seconds"] > 0) == ("ingest", 1, True)
    metrics = listener.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    assert 'earmark_queue_waiting{queue="ingest"} 1\n' in metrics.text
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert listener.get("/metrics", headers=headers).status_code == 404
    system.start("ingest")
    assert listener.settled(accepted)["status"] == "ready"


def test_a_page_is_drawn(listener):
    paper = listener.upload(begun().bytes(), "paper.pdf")
    image = listener.get(f"/api/papers/{paper['id']}/pages/1")
    assert image.headers["Content-Type"] == "image/webp"


def test_clean_scales_to_eight(system):
    more = [f"clean-{number}" for number in range(2, 9)]
    system.start(*more)
    eventually(lambda: system.runtime.bus.workers()["clean"] == 8, 200)
    system.kill(*more)


def test_one_trace_id_finds_a_question_in_the_logs_of_every_service(system, listener):
    def traces(service):
        whole_lines = system.log(service).split("\n")[:-1]
        return {json.loads(line).get("trace_id") for line in whole_lines} - {None}

    listener.ask(listener.add_sample(), QUESTION)
    assert eventually(lambda: traces("gateway") & traces("answer") & traces("speech"))
    assert "30 people" not in "".join(map(system.log, ("gateway", *WORKERS)))


def test_the_scheduled_job_asks_its_question_through_the_gateway(system, listener):
    token = listener.post("/api/account/tokens", json={"name": "canary"}).json()["token"]
    evals = system.services["evals"]
    evals["environment"]["EARMARK_EVAL_TOKEN"] = token
    asked = system.log("answer").count("ended as quoted")
    system.run("evals", *evals["command"], "--once")
    assert eventually(lambda: system.log("answer").count("ended as quoted") > asked)


def test_a_backup_restores_papers_accounts_and_history(system, listener, tmp_path):
    """The steps in docs/hosting.md."""
    paper = listener.add_sample()
    go_round(listener, paper, QUESTION)
    paths = ("/api/papers", f"/api/papers/{paper['id']}", f"/api/papers/{paper['id']}/questions")
    before = [listener.get(path).json() for path in paths]
    database, data = system.postgres.url("earmark"), system.volume("data")
    dump, files = tmp_path / "earmark.dump", tmp_path / "files.tar"
    system.run("postgres", "pg_dump", "--format=custom", f"--file={dump}", database)
    system.run(
        "gateway", "tar", "-C", data, "--exclude=clips", "--exclude=pages", "-cf", files, "."
    )

    system.kill("gateway", *WORKERS)
    system.postgres.execute("DROP DATABASE earmark WITH (FORCE)")
    system.postgres.create("earmark")
    data.rename(tmp_path / "lost")
    system.runtime.bus.redis.flushall()

    system.run("postgres", "pg_restore", "--single-transaction", f"--dbname={database}", dump)
    system.run("gateway", "tar", "-C", system.volume("data"), "-xf", files)
    system.run("migrate")
    system.start("gateway", *WORKERS)
    system.wait_until_ready()
    assert [listener.get(path).json() for path in paths] == before
    assert "70.6" in go_round(listener, paper, QUESTION)
    assert (data / "blobs" / paper["id"] / "source").read_text().startswith("# Shared Birthdays")
