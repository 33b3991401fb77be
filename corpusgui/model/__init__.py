"""The sentence with all its layers, and the pure functions that edit it."""
