"""Integer columns over interned strings, in immutable segments."""
