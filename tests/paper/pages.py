"""Reading a PDF back, with a library that had no part in making it."""

import re
import unicodedata
from itertools import combinations

import pypdfium2 as pdfium

MM = 72 / 25.4
OVERHANG = 3  # points: a full stop may hang into the margin
SMALLEST = 3.9  # points: an exponent's exponent, in small print


def texts(pdf):
    """Each page's text on one line, with italic mathematics as plain letters."""
    pages = (page.get_textpage().get_text_range() for page in pdfium.PdfDocument(pdf))
    return [
        " ".join(re.sub("[\ufffe\x02\u200b]", "", unicodedata.normalize("NFKC", page)).split())
        for page in pages
    ]


def faults(pdf, margins, smallest=SMALLEST):
    """Ink outside the margins, text on other text, and text too small to read.

    `margins` gives the left and the right one, in millimetres, for a page's number.
    """
    found = []
    for number, page in enumerate(pdfium.PdfDocument(pdf), start=1):
        (width, height), (left, right) = page.get_size(), margins(number)
        frame = (left * MM - OVERHANG, 8 * MM, width - right * MM + OVERHANG, height - 8 * MM)
        runs, body = [], (frame[0], 19 * MM, frame[2], height - 19 * MM)
        for thing in page.get_objects(max_depth=1):
            box, is_image = thing.get_bounds(), isinstance(thing, pdfium.PdfImage)
            if _overlap(box, body if is_image else frame) != (box[2] - box[0], box[3] - box[1]):
                found.append(f"page {number}: ink at {box} is in the margin")
            if isinstance(thing, pdfium.PdfTextObj):
                runs += [box] if box[2] - box[0] > 12 else []
                if (size := thing.get_font_size() * abs(thing.get_matrix().a)) < smallest:
                    found.append(f"page {number}: type of {size:.1f} points")
        found += [
            f"page {number}: text at {one} is overprinted"
            for one, other in combinations(runs, 2)
            if min(_overlap(one, other)) > 3
        ]
    return list(dict.fromkeys(found))


def sheet_margins(_):
    return 20, 20


def _overlap(one, other):
    return tuple(min(one[i + 2], other[i + 2]) - max(one[i], other[i]) for i in (0, 1))
