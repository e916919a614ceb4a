"""Fitting and evaluating the linker."""
