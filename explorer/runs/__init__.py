"""Training our own models, and what comes of it. torch loads when a job first needs it."""
