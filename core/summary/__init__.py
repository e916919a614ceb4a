"""Nested summaries of a topic graph, and learning how to grow them."""
