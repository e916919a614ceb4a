"""Differences between years and between collections, claimed only where the counts bear them."""
