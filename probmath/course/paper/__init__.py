"""Paper: Markdown and LaTeX, typeset as PDF by Typst."""
