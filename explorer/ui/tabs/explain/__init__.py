"""The Explain tab: why the model predicts what it does."""
