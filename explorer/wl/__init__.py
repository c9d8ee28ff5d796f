"""Weisfeiler-Lehman refinement and what is built on it."""
