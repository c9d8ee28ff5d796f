"""The colors as people see them who lack one kind of cone. Distances are in Oklab."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from explorer.looks import colors
from explorer.looks.colors import ink_on, palette, rgba, to_oklab
from explorer.looks.embedding import score_colors
from explorer.looks.theme import DARK, LIGHT

# Machado, Oliveira and Fernandes, 2009, at full severity. They act on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deuteranopia": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
JUST_NOTICEABLE = 0.02
each_vision = pytest.mark.parametrize("vision", VISIONS)
each_theme = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def linear(color):
    shares = color[..., :3] / 255
    return np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)


def seen(fills, vision):
    light = np.clip(linear(np.atleast_2d(fills)) @ np.transpose(VISIONS[vision]), 0, 1)
    shares = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    return to_oklab(np.rint(255 * shares).astype(np.uint8))


def contrast(first, second):
    """As WCAG defines it."""
    dark, light = sorted(linear(color) @ [0.2126, 0.7152, 0.0722] for color in (first, second))
    return (light + 0.05) / (dark + 0.05)


@each_vision
def test_the_first_classes_differ(vision):
    assert pdist(seen(palette()[:5], vision)).min() > 5 * JUST_NOTICEABLE
    assert pdist(seen(palette()[:10], vision)).min() > 4 * JUST_NOTICEABLE


@each_theme
@each_vision
def test_they_stand_out_from_the_canvas_and_from_blank_nodes(theme, vision):
    classes = seen(palette()[:10], vision)
    assert cdist(classes, seen(rgba(theme.canvas), vision)).min() > 6 * JUST_NOTICEABLE
    assert cdist(classes, seen(rgba(theme.blank_node), vision)).min() > 2.5 * JUST_NOTICEABLE


@each_theme
@each_vision
def test_each_scale_leads_away_from_the_canvas_in_visible_steps(theme, vision):
    canvas, up = seen(rgba(theme.canvas), vision), np.linspace(0, 1, 5)
    for scale, shares in (
        (colors.amount_colors, up),
        (colors.second_amount_colors, up),
        (colors.signed_colors, up),
        (colors.signed_colors, -up),
    ):
        distances = cdist(seen(scale(shares, theme.is_dark), vision), canvas).ravel()
        assert np.diff(distances, prepend=0).min() > 2 * JUST_NOTICEABLE
    below, above = (seen(colors.signed_colors(s[2:], theme.is_dark), vision) for s in (-up, up))
    assert cdist(below, above).min() > 5 * JUST_NOTICEABLE


@each_vision
def test_two_clusters_of_embeddings_differ_in_lightness_and_hue(vision):
    scores = np.random.default_rng(0).normal(scale=0.15, size=(40, 3))
    scores[:, 0] += np.repeat([-1, 1], 20)
    first, second = np.split(seen(score_colors(scores), vision), 2)
    assert cdist(first, second).min() > 10 * JUST_NOTICEABLE
    assert second[:, 0].min() - first[:, 0].max() > 5 * JUST_NOTICEABLE


@each_vision
def test_four_clusters_of_embeddings_all_differ(vision):
    scores = np.array([[1.0, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]])
    assert pdist(seen(score_colors(scores), vision)).min() > 3 * JUST_NOTICEABLE


def test_a_label_reads_on_any_fill():
    fills = np.random.default_rng(0).integers(256, size=(300, 4), dtype=np.uint8)
    assert min(contrast(fill, rgba(ink_on(fill))) for fill in [*palette(), *fills]) > 4.5


@each_theme
def test_text_and_edges_have_enough_contrast(theme):
    grounds = theme.canvas, theme.window, theme.card, theme.accent_wash, theme.warning_wash
    for ink in (theme.text, theme.muted, theme.accent, theme.warning):
        assert min(contrast(rgba(ink), rgba(ground)) for ground in grounds) > 4.5
    assert contrast(rgba(theme.on_accent), rgba(theme.accent)) > 4.5
    assert contrast(rgba(theme.edge), rgba(theme.canvas)) > 3
