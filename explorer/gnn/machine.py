"""Where the numbers are computed: on which device, in which precision, on how many threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor

from explorer.arrays import Array
from explorer.errors import InputError
from explorer.graph.graph import Graph
from explorer.models.threads import is_large, thread_count
from explorer.work import Work


@dataclass(frozen=True)
class Place:
    dtype: torch.dtype = torch.float32
    device: str = "cpu"

    def floats(self, values: Array) -> Tensor:
        """Shares the array's memory where it can, so the tensor must not be written to."""
        return _tensor(values).to(self.device, self.dtype)

    def ints(self, values: Array, dtype: torch.dtype = torch.int64) -> Tensor:
        return _tensor(values).to(self.device, dtype)


def _tensor(values: Array) -> Tensor:
    return torch.from_numpy(
        values if values.flags.writeable and values.flags.c_contiguous else values.copy()
    )


def to_numpy(values: Tensor) -> Array:
    return values.numpy(force=True)


class GpuError(Exception):
    """The GPU failed at what the CPU may yet do. The message is the cause."""


def training_place(graph: Graph, device: str) -> Place:
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError(f"torch {torch.__version__} finds no CUDA device on this computer.")
    is_worth_it = device == "auto" and is_large(graph) and torch.cuda.is_available()
    return Place(device="cuda" if device == "cuda" or is_worth_it else "cpu")


@contextmanager
def blaming_gpu(place: Place) -> Iterator[None]:
    """torch reports a missing kernel or driver as a plain RuntimeError."""
    try:
        yield
    except RuntimeError as error:
        if place.device == "cpu":
            raise
        is_full = isinstance(error, torch.OutOfMemoryError)
        cause = "it ran out of memory" if is_full else str(error).partition("\n")[0].rstrip(".")
        raise GpuError(cause) from error


@contextmanager
def computing(graph: Graph) -> Iterator[None]:
    """Set torch up for work on this graph, on this thread, and then put it back as it was."""
    before = torch.get_num_threads()
    torch.set_num_threads(thread_count(graph))
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, MemoryError | torch.OutOfMemoryError) or "allocate" in str(error):
            raise InputError("The model ran out of memory. Try a smaller one.") from error
        raise
    finally:
        torch.set_num_threads(before)


def computed[Result](work: Work[Result], graph: Graph) -> Work[Result]:
    """The work with `computing` around each step: its steps may run on different threads."""
    while True:
        with computing(graph):
            try:
                progress = next(work)
            except StopIteration as stop:
                return stop.value
        yield progress
