"""The topic graph and the steps that build it."""
