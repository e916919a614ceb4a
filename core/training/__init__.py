"""All fitting, evaluation and experiments."""
