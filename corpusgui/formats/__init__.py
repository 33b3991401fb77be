"""The file formats. Each recognises its files, reads them, patches edits into them, and writes new ones."""
