"""One file per layer. Each is named by its kind in `explorer.models.kinds`."""
