"""Files, in a folder and on a real S3 server."""

import os
import subprocess

import pytest

from earmark.errors import EarmarkError
from earmark.settings import Settings
from earmark.store import blobs
from earmark.store.blobs import Blobs
from earmark.store.tables import new_id
from earmark_cli.launcher.supervisor import earmark
from tests.support.s3 import s3_server
from tests.support.stack import Stack
from tests.support.vendors import Sarvam
from tests.support.work import store_paper


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as environment:
        yield environment


@pytest.fixture
def bucket(s3, monkeypatch):
    for name, value in s3.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("EARMARK_BLOB_URL", f"{s3['EARMARK_BLOB_URL']}/{new_id()}")
    return Blobs(Settings())


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    if request.param == "s3":
        return request.getfixturevalue("bucket")
    return Blobs(Settings(data_dir=tmp_path / "my data #1 100%"))


def test_a_blob_comes_back_as_it_was_last_put(store, tmp_path):
    large = tmp_path / "book"
    large.write_bytes(os.urandom(12 << 20))
    store.put("a/source", b"first")
    store.put("a/source", large)
    assert (store.get("a/source"), store.size("a/source")) == (large.read_bytes(), 12 << 20)


def test_a_missing_blob_has_no_size_and_may_be_deleted(store):
    store.delete("a/source")
    store.delete_paper("a")
    assert store.size("a/source") is None
    with pytest.raises(FileNotFoundError):
        store.get("a/source")


def test_deleting_a_paper_spares_one_whose_id_starts_the_same(store):
    for name in (blobs.source("ab"), blobs.clip("ab", "k"), blobs.source("abc")):
        store.put(name, b".")
    store.delete_paper("ab")
    assert [blob["path"] for blob in store.store.list().collect()] == [blobs.source("abc")]


def test_deleting_a_paper_takes_a_half_written_file_too(tmp_path):
    store = Blobs(Settings(blob_url=tmp_path.as_uri()))
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "source#1").write_text("half")
    store.delete_paper("a")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("url", "named"), [("s3://papers", "EARMARK_S3_ACCESS_KEY_ID"), ("/srv", "EARMARK_BLOB_URL")]
)
def test_a_store_that_is_half_set_up_names_the_setting(url, named, monkeypatch):
    monkeypatch.setenv("EARMARK_S3_ENDPOINT", "http://127.0.0.1:9")
    with pytest.raises(EarmarkError, match=named):
        Blobs(Settings(blob_url=url))


def test_a_sweep_takes_only_old_files_of_papers_that_are_gone_and_asks_first(runtime):
    kept, gone, arriving = store_paper(runtime).id, new_id(), new_id()
    for name in (kept, gone, "notes"):
        runtime.blobs.put(blobs.source(name), b".")
        os.utime(runtime.blobs.store.prefix / blobs.source(name), (0, 0))
    runtime.blobs.put(blobs.source(arriving), b".")
    environment = {**os.environ, "EARMARK_DATA_DIR": str(runtime.settings.data_dir)}
    for reply, left in (("n", {gone}), ("y", set())):
        subprocess.run(earmark("sweep"), env=environment, input=reply, text=True)
        assert set(runtime.blobs.paper_ids()) == {kept, arriving, "notes"} | left


def test_the_system_keeps_every_file_in_s3(bucket, tmp_path):
    with Sarvam() as sarvam, Stack(tmp_path, sarvam.env) as stack:
        paper = stack.listener.add_sample()
        url = paper["passages"][0]["sentences"][0]["audio_url"]
        audio = stack.listener.get(url).raise_for_status().content
        assert stack.listener.get(url, headers={"Range": "bytes=10-19"}).content == audio[10:20]
        assert bucket.paper_ids() == [paper["id"]]
        stack.listener.delete(f"/api/papers/{paper['id']}").raise_for_status()
        assert bucket.store.list().collect() == []
        assert not (stack.data_dir / "blobs").exists()
