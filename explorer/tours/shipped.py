"""The tours that come with the app."""

import tomllib
from functools import cache
from pathlib import Path

from explorer.paths import RESOURCES


@cache
def shipped_tours() -> dict[Path, str]:
    """Each file's title, in the order of playing. Only the first line is parsed, for the menu."""
    return {
        path: tomllib.loads(path.read_text(encoding="utf-8").partition("\n")[0])["title"]
        for path in sorted((RESOURCES / "tours").glob("*.toml"))
    }
