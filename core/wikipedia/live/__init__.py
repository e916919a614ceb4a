"""Wikipedia through its API, with nothing to download first."""
