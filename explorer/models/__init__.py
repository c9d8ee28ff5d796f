"""What a model is, without torch: its kind and settings, and what it computes."""
