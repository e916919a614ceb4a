"""From papers to vectors, and to groups of similar papers."""
