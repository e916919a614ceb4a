"""A map as its user corrects and narrows it. Nothing here needs Wikipedia or the network."""
