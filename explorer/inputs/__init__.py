"""What each node brings into a model: its features, attributes or structure, as numbers."""
