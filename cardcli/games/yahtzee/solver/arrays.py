"""This module names the kinds of NumPy array that the solver uses.

Throughout the solver, `[a, b]` in a docstring or a comment gives an array's axes. An array `[roll, box]` has a row
for each roll and a column for each box.
"""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float32]
Doubles = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

# A move that the rules forbid is worth this, so no maximum ever picks it.
ILLEGAL = np.float32(-np.inf)
