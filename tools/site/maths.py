"""Typeset every page's mathematics with KaTeX, once, so that a reader's browser need not."""

import json
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from probmath.live import html
from tools.npm import package

# A browser may end a line on either side of a formula, so what touches one is tied to it.
_TEX = re.compile(r'(\(?)<span class="tex">([^<]*)</span>([,.:;?!)]+|-?[a-z]+)?')


def write_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(html.inline(node.astext()))
    raise nodes.SkipNode


def write_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(html.from_latex(node.astext()))
    raise nodes.SkipNode


def typeset(formulas: list[str]) -> dict[str, str]:
    """The HTML of each. One that KaTeX refuses is a warning, which fails the build."""
    run = subprocess.run(
        ["node", Path(__file__).with_name("katex.mjs"), package("katex") / "dist/katex.mjs"],
        input=json.dumps([unescape(tex) for tex in formulas]),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    results = dict(zip(formulas, json.loads(run.stdout), strict=True))
    for tex, result in results.items():
        if "error" in result:
            logging.getLogger(__name__).warning("%s: %s", tex, result["error"])
    return {tex: result.get("html", tex) for tex, result in results.items()}


def typeset_pages(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    pages = {path: path.read_text(encoding="utf-8") for path in Path(app.outdir).glob("*.html")}
    done = typeset(list({match[2] for text in pages.values() for match in _TEX.finditer(text)}))

    def filled(match: re.Match[str]) -> str:
        before, tex, after = match.groups("")
        formula = f'<span class="tex typeset">{done[tex]}</span>'
        return f'<span class="tied">{before}{formula}{after}</span>' if before or after else formula

    for path, text in pages.items():
        path.write_text(_TEX.sub(filled, text), encoding="utf-8")


def copy_katex(app: Sphinx, error: Exception | None) -> None:
    """Its fonts and styles for every page, and its script for verdicts and edited derivations."""
    katex, target = package("katex"), Path(app.outdir, "_static/katex")
    older_fonts = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(katex / "dist/fonts", target / "fonts", ignore=older_fonts, dirs_exist_ok=True)
    for name in ("LICENSE", "dist/katex-swap.min.css", "dist/katex.min.js"):
        shutil.copy(katex / name, target)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_html_math_renderer("katex", (write_inline, None), (write_block, None))
    app.add_css_file("katex/katex-swap.min.css")
    app.add_css_file("maths.css")
    app.add_js_file("scrolling.js", type="module")
    app.connect("build-finished", copy_katex)
    app.connect("build-finished", typeset_pages, priority=800)
    return {"parallel_read_safe": True}
