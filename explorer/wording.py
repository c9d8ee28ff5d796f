"""Small pieces of the sentences that users read."""

import math
from collections.abc import Iterable


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """'1 node', '2,708 nodes'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], most: int = 12) -> str:
    """'a, b, c', cut short when long; 'none' when empty."""
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more or "none"


def amount(value: float, digits: int) -> str:
    """So many significant digits, but all those before the point: '0.0312', '85,213'."""
    return f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e15 else f"{value:.{digits}g}"


def digits_to_tell(value: float, difference: float) -> int:
    """How many significant digits show a difference of this size in a value."""
    is_small = 0 < difference < abs(value)
    return 2 + (math.floor(math.log10(abs(value) / difference)) if is_small else 0)
