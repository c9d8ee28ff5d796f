import hashlib
import shutil
import ssl
import subprocess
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
    yield from serving()


@pytest.fixture
def self_signed_server(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("a certificate is made with openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    yield from serving(context)


def serving(context=None):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.requests = 0
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def remote(server, name, scheme="http"):
    url = f"{scheme}://127.0.0.1:{server.server_port}/{name}"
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


def test_an_untrusted_certificate_is_named(self_signed_server, tmp_path, monkeypatch):
    files = remote(self_signed_server, "good", "https")
    with pytest.raises(InputError, match=r"certificate is not trusted.*REQUESTS_CA_BUNDLE"):
        finish(fetch(files, "Set"))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate.pem"))
    assert finish(fetch(files, "Set")) == [CONTENT]


def test_a_download_goes_on_without_a_cache(server, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert finish(fetch(remote(server, "good"), "Set")) == [CONTENT]


def test_the_data_folder_comes_first_and_is_not_written(server, tmp_path, monkeypatch):
    (tmp_path / "own/set").mkdir(parents=True)
    (tmp_path / "own/set/bad").write_bytes(CONTENT)
    monkeypatch.setenv("GNN_EXPLORER_DATA", str(tmp_path / "own"))
    assert finish(fetch(remote(server, "bad") + remote(server, "good"), "Set")) == [CONTENT] * 2
    assert server.requests == 1
    assert [path.name for path in (tmp_path / "own/set").iterdir()] == ["bad"]
