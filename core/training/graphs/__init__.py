"""Fitting the scores that build topic graphs."""
