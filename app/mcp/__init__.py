"""The tools, ask and check, served over the Model Context Protocol."""
