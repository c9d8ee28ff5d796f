"""Columns as a NumPy archive that loads without pickle."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.files.atomic import replacing
from explorer.files.values import steps
from explorer.graph.columns import is_text
from explorer.work import Progress, Work

_STEP_BYTES = 2**22
_MOST_PADDED_BYTES = 8 * 10**9


def write_npz_columns(columns: Mapping[str, Array], path: Path) -> Work[None]:
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, column in columns.items():
            if is_text(column):
                yield from _write_text(archive, name, column)
            else:
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, column, allow_pickle=False)
            yield Progress(f"Writing {path.name}")


def _write_text(archive: zipfile.ZipFile, name: str, column: Array) -> Work[None]:
    """Only text of a fixed width loads without pickle, so every cell is padded to the longest.

    The padding is made a few rows at a time, and compressed away.
    """
    longest = int(np.strings.str_len(column).max(initial=1))
    padded = np.dtype(f"<U{longest}")
    if padded.itemsize * len(column) > _MOST_PADDED_BYTES:
        raise InputError(
            f"One '{name}' has {longest:,} characters, and NumPy would give as many to each of "
            f"{len(column):,} rows. Write this table as .csv or .tsv."
        )
    entry = zipfile.ZipInfo(f"{name}.npy")
    entry.compress_type, entry.compress_level = zipfile.ZIP_DEFLATED, 1
    with archive.open(entry, "w", force_zip64=True) as member:
        header = {"descr": padded.str, "fortran_order": False, "shape": column.shape}
        np.lib.format.write_array_header_1_0(member, header)
        for step in steps(len(column), 1 + _STEP_BYTES // padded.itemsize):
            member.write(column[step].astype(padded).tobytes())
            yield Progress(f"Writing '{name}'", step.start / max(len(column), 1))
