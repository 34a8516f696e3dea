"""Typst, which the extra `pdf` installs."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from probmath.core.exact.errors import InputError

_NEEDED = {"typst": "typst", "math_core": "math-core", "markdown_it": "markdown-it-py"}
STYLE = Path(__file__).with_name("style.typ")


def require_typesetter() -> None:
    if missing := [name for module, name in _NEEDED.items() if not find_spec(module)]:
        raise InputError(
            f"A PDF needs {', '.join(missing)}. In the project's folder, run: "
            f'pip install ".[pdf]"\nOr, from anywhere: pip install {" ".join(missing)}'
        )


def typeset(
    layout: Path, body: str, files: Mapping[str, bytes] = {}, own_fonts: bool = False
) -> bytes:
    """A PDF of `body`, which may call what `layout` and style.typ define, and read `files`.

    With `own_fonts`, this computer's fonts supply any letter that Typst's lack.
    """
    import typst

    main = f'#import "style.typ": *\n#import "{layout.name}": *\n#{body}'
    sources = {path.name: path.read_bytes() for path in (STYLE, layout)}
    with TemporaryDirectory() as folder:
        for name, content in {
            **files,
            **sources,
            "main.typ": main.encode(errors="replace"),
        }.items():
            Path(folder, name).write_bytes(content)
        try:
            pdf, warnings = typst.compile_with_warnings(
                str(Path(folder, "main.typ")),
                ignore_system_fonts=not own_fonts,
                # PDF/A makes a missing glyph an error, where plain PDF prints an empty box.
                pdf_standards="a-2b",
                timestamp=datetime.combine(date.today(), time(), UTC),
            )
        except typst.TypstError as error:
            if glyph := re.search(
                r'the text [`"]+(.+?)[`"]+ could not be displayed', error.message
            ):
                raise InputError(f'No font on this computer has "{glyph[1]}".') from None
            raise InputError(f"The typesetter stopped: {error.message}") from error
    for warning in warnings:
        raise InputError(f"The typesetter warns: {warning.message}")
    return pdf
