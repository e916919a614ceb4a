"""Ground truth in the making: an annotator's label, agreement between labels, and their files."""
