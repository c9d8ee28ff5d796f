"""Bytes as text. Unicode can be recognized; any older encoding is a guess, and is told as one."""

import io
import re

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
_GUESSED = [
    *(UTF_8, "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1251", "cp932", "gb18030", "cp949", "big5"),
]


def decode(content: bytes, encoding: str = UTF_8) -> str:
    """The text, with every line ending in a line feed."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except LookupError as error:
        raise InputError(f"there is no encoding {quoted(encoding)}.") from error
    except ValueError as error:
        name = ENCODINGS.get(encoding, encoding)
        raise InputError(f"it is not {name} text. Try another encoding.") from error


def guess_encoding(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The encoding, and a remark for the user if it may well be another."""
    from charset_normalizer import from_bytes

    # Names and numbers are not prose, so no reading is ruled out for looking odd.
    found = from_bytes(content, threshold=100, cp_isolation=_GUESSED, preemptive_behaviour=False)
    if not found:
        raise InputError("it is not readable text. Name its encoding, or save it as UTF-8.")
    # The library ranks by language, of which a table has too little: UTF-8 wins, then cp1252.
    best = min(
        found, key=lambda m: (m.encoding != UTF_8 or 0 in content, m.chaos, m.encoding != "cp1252")
    )
    if best.encoding.startswith("utf"):
        return best.encoding, ()
    word = next((w for w in re.split(r'[ \t\r\n,;|"]', str(best)) if not w.isascii()), "")
    name = ENCODINGS[best.encoding]
    return best.encoding, (f"guessed the encoding as {name}: check that {quoted(word)} is right",)
