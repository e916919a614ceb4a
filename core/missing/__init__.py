"""The topics that a paper leaves out."""
