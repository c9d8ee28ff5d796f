"""The user's own torch module as a Model. Only copies of it ever run, and PyG is never imported."""
