"""A node's arithmetic written out: its sums of products, and all of it as text and as LaTeX."""

import re
from collections.abc import Iterator, Sequence

from explorer.arrays import Floats
from explorer.looks.amounts import number_text
from explorer.looks.tikz.text import latex_text
from explorer.models.arithmetic import ArithmeticStep
from explorer.wording import counted

_MOST_TERMS = 100  # of a step's sums
_MOST_IN_TEXT, _MOST_IN_LATEX = 512, 8  # entries of a vector
_WORDS = re.compile(r"_([a-z]+)|( ?[A-Za-z][A-Za-z']+(?: [A-Za-z']{2,})* ?)")
_SYMBOLS = str.maketrans(
    {
        **{sub: f"_{digit}" for digit, sub in enumerate("₀₁₂₃₄₅₆₇₈₉")},
        **dict(zip("′−‖{}", ("'", "-", r"\|", r"\{", r"\}"), strict=True)),
        "Σ": r"\sum ",
        "α": r"\alpha ",
        "β": r"\beta ",
        "γ": r"\gamma ",
        "ε": r"\varepsilon ",
        "·": r"\cdot ",
        "∈": r"\in ",
        "←": r"\leftarrow ",
        "√": r"\surd ",
    }
)


def entry_text(value: float, digits: int = 4) -> str:
    """Whole numbers keep all of their digits."""
    return number_text(value, ".0f" if 100 <= abs(value) < 1e7 else f".{digits}g")


def sums(step: ArithmeticStep, digits: int = 4) -> list[str]:
    """A line for each entry of the step's matrix product, such as "1·2 + 2·3 + 0 = 8"."""
    product = step.product
    if product is None or product.matrix.size * len(product.vectors) > _MOST_TERMS:
        return []

    def factor(value: float) -> str:
        text = entry_text(value, digits)
        return f"({text})" if text.startswith("−") else text

    lines = []
    for label, vector, results in zip(step.labels, product.vectors, product.results, strict=True):
        for at, (row, result) in enumerate(zip(product.matrix, results, strict=True)):
            terms = [f"{factor(w)}·{factor(x)}" for w, x in zip(row, vector, strict=True)]
            terms += [] if product.bias is None else [factor(product.bias[at])]
            whose = "" if step.nodes is None else f"{label}:  "
            lines.append(f"{whose}{' + '.join(terms)} = {entry_text(result, digits)}")
    return lines


def as_text(heading: str, steps: Sequence[ArithmeticStep]) -> str:
    lines = [heading]
    for number, step in enumerate(steps, start=1):
        lines += ["", f"{number}. {step.title}" + (f": {step.formula}" if step.formula else "")]
        lines += (f"   {line}" for line in _text_lines(step))
    return "\n".join(lines) + "\n"


def as_latex(heading: str, steps: Sequence[ArithmeticStep]) -> str:
    lines = ["% Needs \\usepackage{amsmath}", rf"\paragraph{{{latex_text(heading)}}}"]
    lines.append(r"\begin{enumerate}")
    for step in steps:
        formula = f": ${_math(step.formula)}$" if step.formula else ""
        lines.append(rf"\item {latex_text(step.title)}{formula}")
        if rows := list(_latex_rows(step)):
            lines += [r"\begin{align*}", " \\\\\n".join(f"  {r}" for r in rows), r"\end{align*}"]
        lines += [unlisted_note(step) + "."] if step.unlisted else []
    return "\n".join([*lines, r"\end{enumerate}"]) + "\n"


def unlisted_note(step: ArithmeticStep) -> str:
    return counted(step.unlisted, "more neighbor counts", "more neighbors count") + " too"


def _text_lines(step: ArithmeticStep) -> Iterator[str]:
    if (product := step.product) is not None:
        rows = "; ".join(", ".join(map(entry_text, row)) for row in product.matrix)
        yield f"{product.name} = [{rows}]"
        if product.bias is not None:
            yield f"b = ({_listed(product.bias)})"
        yield from sums(step)
    if step.columns:
        yield " | ".join(step.columns)
    for label, row in zip(step.labels, step.values, strict=True):
        if step.columns:
            yield f"{label}: {' | '.join(map(entry_text, row))}"
        else:
            yield f"{label}{' =' if step.nodes is None else ':'} ({_listed(row)})"
    if step.unlisted:
        yield unlisted_note(step)


def _listed(vector: Floats) -> str:
    more = [f"… {len(vector):,} in all"] if len(vector) > _MOST_IN_TEXT else []
    return ", ".join([*map(entry_text, vector[:_MOST_IN_TEXT]), *more])


def _latex_rows(step: ArithmeticStep) -> Iterator[str]:
    product = step.product
    for at, (label, row) in enumerate(zip(step.labels, step.values, strict=True)):
        name = (
            f"{_math(label)} &=" if step.nodes is None else rf"\text{{{latex_text(label)}:}}\quad &"
        )
        if product is not None:
            bias = "" if product.bias is None else f" + {_matrix(product.bias[:, None])}"
            left = f"{_matrix(product.matrix)} {_matrix(product.vectors[at, :, None])}{bias}"
            start = "&" if step.nodes is None else name
            yield f"{start} {left} = {_matrix(product.results[at, :, None])}"
        if step.columns:
            cells = (f"{_math(c)} : {_number(v)}" for c, v in zip(step.columns, row, strict=True))
            yield f"{name} " + r",\quad ".join(cells)
        elif product is None or step.nodes is None:
            more = [r"\dots"] if len(row) > _MOST_IN_LATEX else []
            yield f"{name} ({', '.join([*map(_number, row[:_MOST_IN_LATEX]), *more])})"


def _matrix(values: Floats) -> str:
    if values.size == 1:
        return f"({_number(values.item())})"
    rows = r" \\ ".join(" & ".join(map(_number, row)) for row in values)
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _number(value: float) -> str:
    digits, _, exponent = entry_text(value).replace("−", "-").partition("e")
    return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits


def _math(formula: str) -> str:
    """One of our own formulas, in which words stay words."""
    parts, end = [], 0
    for found in _WORDS.finditer(formula):
        parts.append(formula[end : found.start()].translate(_SYMBOLS))
        parts.append(rf"_{{\text{{{found[1]}}}}}" if found[1] else rf"\text{{{found[2]}}}")
        end = found.end()
    return "".join([*parts, formula[end:].translate(_SYMBOLS)])
