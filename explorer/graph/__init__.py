"""The immutable, array-backed graph: collections, edits, generators and layout."""
