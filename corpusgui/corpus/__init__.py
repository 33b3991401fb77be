"""An open corpus: its files, the cache, the journal, and apply, undo, save and export."""
