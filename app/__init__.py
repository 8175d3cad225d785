"""What users touch: HTTP API, command line, web page, MCP server, settings and audit log."""
