"""A folder of finished chunks. docs/spec/formats.md describes it."""
