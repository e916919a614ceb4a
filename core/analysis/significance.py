"""What may be claimed when many topics are tested at once."""

import numpy as np
from numpy.typing import NDArray

FALSE_ALARM_RATE = 0.05


def significant(p_values: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Holm's procedure: the chance of even one false claim among all the topics stays under 5%."""
    order = np.argsort(p_values, kind="stable")
    passed = p_values[order] <= FALSE_ALARM_RATE / np.arange(len(p_values), 0, -1)
    claims = np.zeros(len(p_values), bool)
    claims[order] = np.logical_and.accumulate(passed)
    return claims
