"""Times np.loadtxt: numpy_loadtxt.py DELIMITER FILE. Any further arguments are ignored."""

import json
import sys
import time

import numpy as np

delimiter, path = sys.argv[1:3]
# Integers are the quickest to read, but NumPy does not take 1.0e+00 for one.
dtype = np.uint8 if delimiter == "," else np.float64
start = time.perf_counter()
grid = np.loadtxt(path, delimiter=delimiter, dtype=dtype)
seconds = time.perf_counter() - start
print(json.dumps({"population": int(np.count_nonzero(grid)), "seconds": seconds}))
