"""Evaluating missing topics."""
