"""Layout and exports."""
