"""Find a dataset's files: in the user's data folder, in the cache, or by one checked download."""

import hashlib
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explorer.errors import InputError
from explorer.files.members import blaming
from explorer.work import Progress, Work

DATA_VARIABLE = "GNN_EXPLORER_DATA"
_TIMEOUT_SECONDS = 15
_CHUNK_BYTES = 2**15
_MOST_BYTES = 2**28


@dataclass(frozen=True)
class RemoteFile:
    path: str  # within the data folder
    url: str
    sha256: str

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("gnn-explorer", appauthor=False)


def fetch(files: list[RemoteFile], title: str) -> Work[list[bytes]]:
    """The files' contents, each checked against its hash."""
    contents = []
    for index, file in enumerate(files):
        content = _stored(file)
        if content is None:
            try:
                content = yield from _download(
                    file, Progress(f"Downloading {title}", index / len(files))
                )
            except OSError as error:  # which every error of requests is
                raise InputError(_how_to_fetch_by_hand(files[index:], title, error)) from error
            with suppress(OSError):  # without a cache it is downloaded again next time
                _keep(cache_folder() / file.path, content)
        contents.append(content)
    return contents


def _stored(file: RemoteFile) -> bytes | None:
    own_folder = os.environ.get(DATA_VARIABLE)
    if own_folder and (path := Path(own_folder, file.path)).is_file():
        with blaming(str(path)):
            content = path.read_bytes()
        if not file.matches(content):
            raise InputError(f"{path} is not the expected file. Replace it with {file.url}.")
        return content
    with suppress(OSError):
        if file.matches(content := (cache_folder() / file.path).read_bytes()):
            return content
    return None


def _download(file: RemoteFile, progress: Progress) -> Work[bytes]:
    import requests

    yield progress
    content = bytearray()
    with requests.get(file.url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        for chunk in response.iter_content(_CHUNK_BYTES):
            content += chunk
            if len(content) > _MOST_BYTES:
                break
            yield progress
    if not file.matches(bytes(content)):
        raise InputError(f"{file.url} is not the expected file: its checksum differs.")
    return bytes(content)


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        whole = Path(folder, path.name)
        whole.write_bytes(content)
        whole.replace(path)


def _cause(error: OSError) -> str:
    import requests

    match error:
        case requests.exceptions.SSLError() if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return (
                "the server's certificate is not trusted; if your network signs with its own, "
                "name that in the variable REQUESTS_CA_BUNDLE"
            )
        case requests.exceptions.SSLError():
            return "no secure connection could be made"
        case requests.HTTPError(response=response) if response is not None:
            return f"the server said {response.status_code}"
        case requests.exceptions.ProxyError():
            return "no connection through the proxy"
        case requests.RequestException():
            return "no connection"
    return str(error)  # such as a file of certificates that is not there


def _how_to_fetch_by_hand(files: list[RemoteFile], title: str, error: OSError) -> str:
    names = ", ".join(Path(file.path).name for file in files)
    site, folder = files[0].url.rpartition("/")[0], (cache_folder() / files[0].path).parent
    return f"Could not download {title} ({_cause(error)}). Fetch {names} from {site}/ into {folder}"
