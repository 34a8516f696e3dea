"""Lecture slides from a chapter's own cells. See docs/slides.md."""
