"""SDF: molfiles one after another, each followed by its named values and a line of $$$$."""

import re
from collections.abc import Iterator
from typing import Any

from explorer.files.draft import DraftValues
from explorer.files.encodings import decode
from explorer.files.molecules import Molecules
from explorer.graph.collection import Collection
from explorer.work import Progress, Work

_RECORD_END = re.compile(r"^\$\$\$\$.*\n?", re.MULTILINE)
_VALUE = re.compile(r"^>[^<\n]*<(.+)>.*\n((?:(?!> *<).*\S.*\n?)*)", re.MULTILINE)
_COUNTS_LINE = re.compile(r"^.*V[23]000[ \t]*$", re.MULTILINE)
_PER_STEP = 100


def read_sdf(content: bytes) -> Work[Collection]:
    text = decode(content)
    molecules, values, count = Molecules(), DraftValues(), 0
    for record, line, fraction in _records(text):
        drawing, _, rest = record.partition("M  END")
        title, drawing = _titled(drawing)
        molecules.add(_parse(f"{drawing}M  END\n"), line)
        values.put(count, "name", title)
        for name, value in _VALUE.findall(rest):
            values.put(count, name, value.strip())
        if count % _PER_STEP == 0:
            yield Progress("Reading molecules", fraction)
        count += 1
    values.text_names.add("name")
    return molecules.finish((yield from values.columns(count)))


def _records(text: str) -> Iterator[tuple[str, int, float]]:
    """Each with its first line, and how far into the file it is."""
    start, line = 0, 1
    while start < len(text):
        mark = _RECORD_END.search(text, start)
        end, following = mark.span() if mark else (len(text), len(text))
        if text[start:end].strip():
            yield text[start:end], line, start / len(text)
        line += text.count("\n", start, following)
        start = following


def _titled(drawing: str) -> tuple[str, str]:
    """Three lines must come before the counts. They may be blank, so editors add and lose some."""
    counts = _COUNTS_LINE.search(drawing)
    if counts is None:
        return drawing.partition("\n")[0].strip(), drawing
    header = ["", "", "", *drawing[: counts.start()].split("\n")[:-1]][-3:]
    return header[0].strip(), "\n".join([*header, drawing[counts.start() :]])


def _parse(molfile: str) -> Any:
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        return Chem.MolFromMolBlock(molfile)
