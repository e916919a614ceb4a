"""Saved collections, labels and models."""
