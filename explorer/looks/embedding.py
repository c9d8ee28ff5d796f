"""Nodes colored by their embeddings, so that similar embeddings look alike."""

import numpy as np

from explorer.analysis.projection import SteadyProjection
from explorer.arrays import Colors, Floats
from explorer.looks.colors import from_oklab
from explorer.looks.look import Legend, Look
from explorer.runs.trace import Trace

_LIGHTNESS, _LIGHTNESS_RANGE, _CHROMA = 0.7, 0.18, 0.17


def embedding_look(trace: Trace, depth: int, project: SteadyProjection) -> Look:
    """`project` must give three components."""
    scores = project(trace.embeddings.matrices[depth])
    subject = f"Embeddings after layer {depth}" if depth else "Inputs"
    note = (
        "Similar colors mean similar vectors" if scores.any() else "All nodes have the same vector"
    )
    return Look(score_colors(scores), Legend(f"{subject}, epoch {trace.epoch:,}", note=note))


def score_colors(scores: Floats) -> Colors:
    """Two components set the hue and the third the lightness, all on one scale."""
    lengths = np.linalg.norm(scores, axis=1)
    usual = np.median(lengths[lengths > 0]) if lengths.any() else 1.0
    # Squeezed into the unit ball, so that a few hubs do not leave all other nodes gray.
    ball = scores * (np.tanh(1.2 * lengths / usual) / np.maximum(lengths, 1e-300))[:, None]
    return from_oklab(np.c_[_LIGHTNESS + _LIGHTNESS_RANGE * ball[:, 2], _CHROMA * ball[:, :2]])
