"""The language of a designer's methods, which docs/spec/language.md lists, and its compiler.

It is a closed set: what this folder does not translate is refused.
"""
