"""The only torch: layers, training, and applying a Run to a graph. Import it inside jobs."""

import warnings

warnings.filterwarnings("ignore", "Sparse (CSR tensor support|invariant checks)", UserWarning)
