"""Rule schemas, and reading and writing rule files."""
