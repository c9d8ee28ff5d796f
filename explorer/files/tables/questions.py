"""A table that reads more than one way, or in no plausible way, is asked about."""

import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.files.tables.choices import ROWS, Rows

type Guess = tuple[
    Rows, InputError | None
]  # a kind of table, and what keeps it from opening unasked


@dataclass(frozen=True)
class Reading:
    """One answer, and the fields of `TableChoices` that give it."""

    title: str
    choices: Mapping[str, str | int]

    @classmethod
    def of(cls, rows: Rows) -> Reading:
        return cls(ROWS[rows].lower(), {"rows": rows})

    def as_keywords(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self.choices.items())

    def as_options(self) -> str:
        return " ".join(_option(name, value) for name, value in self.choices.items())


class UnclearTableError(InputError):
    """Its message ends in the readings, the likeliest first, with the keywords that choose them."""

    def __init__(self, cause: str, *readings: Reading) -> None:
        self.cause, self.readings = cause, readings
        super().__init__(f"{cause} {self.advice(Reading.as_keywords)}")

    def advice(self, spelled: Callable[[Reading], str]) -> str:
        ways = "; or as ".join(f"{each.title}, with {spelled(each)}" for each in self.readings)
        return f"It can be read as {ways}."


def question_behind(error: BaseException | None) -> UnclearTableError | None:
    """On its way up, the question gets the file's name put in front by other errors."""
    while error is not None and not isinstance(error, UnclearTableError):
        error = error.__cause__
    return error


def _option(name: str, value: str | int) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name.replace('_', '-')} {shlex.quote(str(value))}"
