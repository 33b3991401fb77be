"""Sequence queries: parse, plan and match, then sort and show the hits."""
