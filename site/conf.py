"""Sphinx settings for `make site`, which turns the stored notebooks into static pages."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

project = html_title = "Hit or Miss"
include_patterns = ["*.ipynb"]
extensions = [
    "myst_nb",
    "tools.site.pages",
    "tools.site.progress",
    "tools.site.downloads",
    "tools.site.search",
    "tools.site.runtime",
    "tools.site.answers",
    "tools.site.figures",
    "tools.site.derivations",
    "tools.site.explorers",
    "tools.site.calculators",
    "tools.site.maths",
    "tools.site.slides",
]

nb_execution_mode = "off"
nb_merge_streams = True
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
# The default, CommonMark, has neither tables nor mathematics.
nb_render_markdown_format = "myst"
nb_render_text_lexer = "none"

# Read Markdown as JupyterLab does.
myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_labels = False
myst_dmath_double_inline = True
myst_heading_anchors = 6
myst_heading_slug_func = "tools.site.pages.jupyter_anchor"

html_math_renderer = "katex"
html_theme = "furo"
html_theme_options = {"top_of_page_buttons": []}
templates_path = ["templates"]
html_favicon = "static/favicon.svg"
html_static_path = ["static"]
html_css_files = ["book.css"]
html_copy_source = html_use_index = html_show_copyright = False
html_additional_pages = {"search": "search.html"}
