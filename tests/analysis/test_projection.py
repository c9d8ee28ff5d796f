import numpy as np
import pytest
from scipy import sparse

from explorer.analysis.projection import SteadyProjection, principal_components


def cloud(seed=0):
    random = np.random.default_rng(seed)
    return 3 + random.normal(size=(200, 30)) * 0.6 ** np.arange(30)


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_against_the_singular_value_decomposition(kind):
    left, strengths, _ = np.linalg.svd(cloud() - cloud().mean(axis=0))
    expected = left[:, :3] * strengths[:3]
    np.testing.assert_allclose(
        abs(principal_components(kind(cloud()), 3)), abs(expected), atol=1e-6
    )


def test_rounding_noise_is_not_blown_up_into_differences():
    rows = (np.ones((50, 8)) + 1e-7 * cloud()[:50, :8]).astype(np.float32)
    assert not principal_components(rows, 3).any()


def test_a_steady_projection_does_not_flip():
    project = SteadyProjection(2)
    np.testing.assert_allclose(project(cloud()), project(-cloud()), atol=1e-6)
