"""The public Python API: it takes what a notebook has, and gives tables back."""
