"""Wikipedia from a local index or the live API, behind one interface."""
