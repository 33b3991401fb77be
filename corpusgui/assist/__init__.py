"""What helps the annotator: analysers and dictionaries."""
