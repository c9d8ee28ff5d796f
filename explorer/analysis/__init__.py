"""What can be learned from a Refinement or a Trace."""
