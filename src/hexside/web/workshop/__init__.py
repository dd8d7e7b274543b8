"""The workshop, in which an owner or a designer edits a folder. docs/own-copy.md describes it."""
