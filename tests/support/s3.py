"""A real S3 server on loopback: SeaweedFS."""

import json
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.support.programs import program
from tests.support.stack import eventually, free_port

KEY_ID, SECRET = "test-key", "test-secret"


@contextmanager
def s3_server(folder):
    """Yields the variables that point Earmark at a bucket in it."""
    keys = [{"accessKey": KEY_ID, "secretKey": SECRET}]
    identity = {
        "name": "earmark",
        "credentials": keys,
        "actions": ["Admin", "Read", "Write", "List"],
    }
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    parts = ("master", "volume", "filer", "s3")
    ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    command = [
        *(program("weed"), "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", f"-dir={folder}"),
        *("-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-master.telemetry=false"),
        *("-master.peers=none", "-master.volumeSizeLimitMB=64", "-volume.max=30"),
        *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    filer, endpoint = (f"http://127.0.0.1:{ports[f'{part}.port']}" for part in ("filer", "s3"))

    def has_bucket():
        with suppress(httpx.TransportError), httpx.Client(trust_env=False) as client:
            client.get(endpoint)
            return client.post(
                f"{filer}/buckets/papers/beside", files={"file": bytes(1 << 20)}
            ).is_success

    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        eventually(has_bucket, 120)
        yield {
            "EARMARK_BLOB_URL": "s3://papers/earmark",
            "EARMARK_S3_ENDPOINT": endpoint,
            "EARMARK_S3_ACCESS_KEY_ID": KEY_ID,
            "EARMARK_S3_SECRET_ACCESS_KEY": SECRET,
        }
    finally:
        server.kill()
        server.wait()
