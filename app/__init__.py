"""What users touch: HTTP API, command line, web page, MCP server, settings and audit log."""

import os

# A question's matrices are small. BLAS threads would only spin on the other workers' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
