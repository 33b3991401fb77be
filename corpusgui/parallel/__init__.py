"""Parallel corpora: alignment and example-based translation."""
