"""Drawings as TikZ to go on editing: named nodes, edges between them, styles and real text."""

from collections.abc import Sequence

from explorer.looks.drawing import Drawing
from explorer.looks.tikz.graph import graph_commands
from explorer.looks.tikz.legend import legend_commands
from explorer.looks.tikz.text import character_fallbacks
from explorer.looks.tikz.vocabulary import Vocabulary, centimeters
from explorer.work import Progress, Work

_DOCUMENT = r"""% Made with GNN Explorer. This file compiles as it is, with pdflatex.
% For your own document, copy the tikzpicture, and the two lines below that load TikZ.
\RequirePackage{{fix-cm}}
\documentclass{{article}}
\usepackage[paperwidth={width}cm, paperheight={height}cm, margin=0pt]{{geometry}}
\usepackage{{tikz}}
\usetikzlibrary{{arrows.meta, backgrounds, decorations}}
{fallbacks}\pagestyle{{empty}}
\begin{{document}}
\noindent
\begin{{tikzpicture}}
{body}
\end{{tikzpicture}}
\end{{document}}
"""


def tikz_document(drawings: Sequence[Drawing]) -> Work[str]:
    """The drawings side by side."""
    width = sum(each.camera.width for each in drawings)
    height = max(each.camera.height for each in drawings)
    words, left = Vocabulary(), 0
    frame = f"(0,0) rectangle ({centimeters(width)},{centimeters(height)})"
    commands = [rf"\useasboundingbox {frame};"]
    if (theme := drawings[0].theme).is_dark:
        paper = words.color(theme.canvas, "canvas")
        commands.append(rf"\scoped[on background layer] \fill[{paper}] {frame};")
    for drawing in drawings:
        yield Progress("Drawing")
        scene = drawing.scene()
        part = [*graph_commands(drawing, scene, words), *legend_commands(scene, words)]
        if len(drawings) > 1:
            opening = rf"\begin{{scope}}[xshift={centimeters(left)}cm]"
            part = ["", opening, *(line and f"  {line}" for line in part), r"\end{scope}"]
        commands += part
        left += drawing.camera.width
    body = "\n".join(line and f"  {line}" for line in [*words.definitions(), *commands])
    return _DOCUMENT.format(
        width=centimeters(width),
        height=centimeters(height + 1),  # or rounding could push the picture onto a second page
        fallbacks=character_fallbacks(body),
        body=body,
    )
