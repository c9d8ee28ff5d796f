"""Bytes as text. Unicode can be recognized; any older encoding is a guess, and is told as one."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from explorer.errors import InputError
from explorer.files.text import quoted

UTF_8 = "utf_8"
ENCODINGS = {
    UTF_8: "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "mac_roman": "Mac Roman",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
# What programs save in today. Given all that exist, short tables are often taken for a rare one.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LEGACY = ["cp1252", "cp1251", "cp932", "gb18030", "cp949", "big5"]
_PIECE = 2**20  # decoding more at once would keep the window's thread waiting
_SAMPLE_LINES = 200


def decode(content: bytes, encoding: str = UTF_8) -> str:
    """The text, with every line ending in a line feed."""
    pieces: list[str] = []
    try:
        pieces.extend(_pieces(content, encoding))
    except LookupError as error:
        raise InputError(f"there is no encoding {quoted(encoding)}.") from error
    except ValueError as error:
        name = ENCODINGS.get(encoding, encoding)
        raise InputError(f"it is not {name} text. Try another encoding.") from error
    pieces[:1] = [first.removeprefix("\N{BYTE ORDER MARK}") for first in pieces[:1]]
    return "".join(pieces)


def guess_encoding(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The encoding, and a remark for the user if it may well be another."""
    from charset_normalizer import from_bytes

    is_wide = content.startswith((codecs.BOM_LE, codecs.BOM_BE)) or b"\0" in content[:20]
    if not is_wide and _is_utf_8(content):
        return UTF_8, ()
    telling = (line for line in io.BytesIO(content) if not line.isascii())
    sample = content if is_wide else b"".join(islice(telling, _SAMPLE_LINES))
    # Names and numbers are not prose, so no reading is ruled out for looking odd.
    among = _WIDE if is_wide else _LEGACY
    found = from_bytes(sample, threshold=100, cp_isolation=among, preemptive_behaviour=False)
    if not found:
        raise InputError("it is not readable text. Name its encoding, or save it as UTF-8.")
    best = min(found, key=lambda match: (match.chaos, match.encoding != "cp1252"))
    if is_wide:
        return best.encoding, ()
    word = next((w for w in re.split(r'[ \t\r\n,;|"]', str(best)) if not w.isascii()), "")
    name = ENCODINGS[best.encoding]
    return best.encoding, (f"guessed the encoding as {name}: check that {quoted(word)} is right",)


def _is_utf_8(content: bytes) -> bool:
    try:
        return content.isascii() or all(_pieces(content, UTF_8))
    except UnicodeDecodeError:
        return False


def _pieces(content: bytes, encoding: str) -> Iterator[str]:
    with io.TextIOWrapper(io.BytesIO(content), encoding) as stream:
        yield from iter(partial(stream.read, _PIECE), "")
