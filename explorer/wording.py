"""Small pieces of the sentences that users read."""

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
