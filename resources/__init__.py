"""Data that ships with the package: the sample corpus, the schema and the icon."""
