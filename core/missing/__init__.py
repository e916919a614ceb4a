"""Missing topics: what documents like a paper discuss, and the paper does not. Start at `advisor.py`."""
