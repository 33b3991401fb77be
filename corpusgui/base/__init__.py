"""Errors, progress, cancellation, and the places where files are kept."""
