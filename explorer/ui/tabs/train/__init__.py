"""The Train tab: choose a model, train it, and see what it has learned."""
