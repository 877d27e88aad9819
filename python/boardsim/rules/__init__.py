"""The base of rule schemas, rule files, and changes to rules. It knows no game."""
