"""A folder of finished chunks. docs/formats.md describes it."""
