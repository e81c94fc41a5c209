"""The MCP server: a second opinion that an agent can call."""
