"""Words and phrases as numbers, shared by the index, the linker and the summary."""
