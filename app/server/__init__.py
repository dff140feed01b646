"""Programs that open the stores: the server, a worker, backup and doctor."""

import os

# NumPy reads this when it loads. Our matrices are small, and idle BLAS threads spin on the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
