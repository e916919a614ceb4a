"""Working with a finished map: edits, trends, comparison and reading order."""
