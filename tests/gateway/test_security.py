import pytest


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "localhost.evil.example:8000"},
        {"Origin": "https://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused(keyless, headers):
    assert keyless.listener.get("/api/papers", headers=headers).status_code == 403
    assert keyless.listener.post("/api/papers/sample", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_the_page_itself_is_accepted(keyless, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert keyless.listener.get("/api/papers", headers=headers).status_code == 200


def test_the_page_may_load_and_run_only_its_own_files(keyless):
    headers = keyless.listener.get("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
