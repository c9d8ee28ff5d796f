import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from explorer import InputError
from explorer.files.download import RemoteFile, fetch
from explorer.work import finish

CONTENT = b"graph" * 50_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(404 if "missing" in self.path else 200)
        self.end_headers()
        self.wfile.write(CONTENT if "good" in self.path else b"other")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = 0
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def remote(server, name):
    url = f"http://127.0.0.1:{server.server_port}/{name}"
    return [RemoteFile(f"set/{name}", url, hashlib.sha256(CONTENT).hexdigest())]


def test_a_file_is_downloaded_once(server):
    assert finish(fetch(remote(server, "good"), "Set")) == [CONTENT]
    assert finish(fetch(remote(server, "good"), "Set")) == [CONTENT]
    assert server.requests == 1


def test_a_wrong_or_cancelled_download_leaves_nothing(server, tmp_path):
    with pytest.raises(InputError, match="checksum"):
        finish(fetch(remote(server, "bad"), "Set"))
    work = fetch(remote(server, "good"), "Set")
    for _ in range(3):
        next(work)
    work.close()
    assert not (tmp_path / "cache").exists()


def test_a_failure_says_what_to_fetch_and_where_to_put_it(server, tmp_path):
    with pytest.raises(InputError, match=r"404.*Fetch missing from http://127") as failure:
        finish(fetch(remote(server, "missing"), "Set"))
    assert str(tmp_path / "cache" / "set") in str(failure.value)
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="no connection"):
        finish(fetch(remote(server, "good"), "Set"))


def test_the_data_folder_comes_first_and_is_not_written(server, tmp_path, monkeypatch):
    (tmp_path / "own/set").mkdir(parents=True)
    (tmp_path / "own/set/bad").write_bytes(CONTENT)
    monkeypatch.setenv("GNN_EXPLORER_DATA", str(tmp_path / "own"))
    assert finish(fetch(remote(server, "bad") + remote(server, "good"), "Set")) == [CONTENT] * 2
    assert server.requests == 1
    assert [path.name for path in (tmp_path / "own/set").iterdir()] == ["bad"]
