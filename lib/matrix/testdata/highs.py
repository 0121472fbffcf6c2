"""Solve the game on standard input with HiGHS, and print its value and the time taken."""

import json
import sys
import time

import numpy as np
from scipy.optimize import linprog  # type: ignore[import-untyped]


def main() -> None:
    """Time the simplex and interior-point methods, and report the faster."""
    payoffs = np.array(json.load(sys.stdin), dtype=float)
    rows, cols = payoffs.shape
    # Minimise v over (y, v), with Ay <= v and sum(y) = 1. The duals are the row strategy.
    problem = {
        "c": np.append(np.zeros(cols), 1),
        "A_ub": np.hstack([payoffs, -np.ones((rows, 1))]),
        "b_ub": np.zeros(rows),
        "A_eq": [np.append(np.ones(cols), 0)],
        "b_eq": [1],
        "bounds": [(0, None)] * cols + [(None, None)],
    }
    linprog([1], bounds=[(0, 1)])  # loads HiGHS before the clock starts
    runs = []
    for method in ("highs-ds", "highs-ipm"):
        start = time.perf_counter()
        result = linprog(**problem, method=method)
        runs.append((time.perf_counter() - start, result.fun))
    seconds, value = min(runs)
    json.dump({"seconds": seconds, "value": value}, sys.stdout)


if __name__ == "__main__":
    main()
