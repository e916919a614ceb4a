"""Random numbers that belong to a paper or a term, and not to its position.

With numbers drawn by position, one new paper would shift every draw and change the map by chance.
"""

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Keys, extend, scramble


def draws(keys: Keys, count: int, first: int = 0) -> NDArray[np.float32]:
    """Shape (keys, count), uniform from -1 to 1: the numbers of each key, from its `first` on.

    >>> together, alone = draws(np.uint64([7, 8]), 3), draws(np.uint64([8]), 2, first=1)
    >>> bool((together[1, 1:] == alone).all())
    True
    """
    numbers = extend(keys[:, None], np.arange(first, first + count, dtype=np.uint64))
    return scramble(scramble(numbers)).view(np.int64).astype(np.float32) / 2**63
