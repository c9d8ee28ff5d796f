"""Readers, writers, named datasets and examples."""
