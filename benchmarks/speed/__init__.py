"""Speed and memory over HTTP, beside the first release and as a scope grows."""

import os

# For the floor: spinning BLAS threads would slow it down, and flatter the ratio to it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
