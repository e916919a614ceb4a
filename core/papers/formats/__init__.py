"""One module per family of file formats. Each turns a file into records under our field names."""
