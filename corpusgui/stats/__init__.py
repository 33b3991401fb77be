"""Counting and mining on the index's columns."""
