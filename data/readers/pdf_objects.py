"""One pass over what a PDF page draws: it finds the rules, and keeps PDFium from losing text.

PDFium's text leaves out any object whose ink has no width, such as a space drawn alone, and any
glyph that has the code and size of a close neighbour, even in another font. 한글 draws both.
"""

from collections.abc import Iterator
from ctypes import c_float, c_int
from itertools import pairwise, starmap
from math import atan2, degrees
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import PdfMatrix, raw

from data.readers.grids import THICKEST_RULE, Rect

_COMPARED = 7  # PDFium compares an object with the five before it
_MAX_FORM_DEPTH = 8
_MAX_SEGMENTS = 5000
_SMALLEST_BOX = 12
_SAMPLED = 40


def prepare(page: pypdfium2.PdfPage) -> list[Rect]:
    """Changes the page in memory only, and gives its rules."""
    objects = [raw.FPDFPage_GetObject(page.raw, n) for n in range(raw.FPDFPage_CountObjects(page))]
    page.set_rotation(0)
    if turn := _slant(objects):
        width, height = page.get_mediabox()[2:]
        shift = {90: (0, width), 180: (width, height), 270: (height, 0)}[turn]
        upright = PdfMatrix().rotate(turn).translate(*shift).get()
        for item in objects:
            raw.FPDFPageObj_Transform(item, *upright)
        page.set_mediabox(0, 0, *((width, height) if turn == 180 else (height, width)))
    return list(_visit(objects, 0))


def _slant(objects: list[Any]) -> int:
    """In degrees. A wide table is often printed sideways, whichever way the page is shown."""
    sample = objects[:: len(objects) // _SAMPLED + 1]
    texts = (item for item in sample if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_TEXT)
    turns = [round(degrees(atan2(each.b, each.a)) / 90) % 4 * 90 for each in map(_matrix, texts)]
    return next((turn for turn in set(turns) if 3 * turns.count(turn) > 2 * len(turns)), 0)


def _visit(objects: list[Any], depth: int) -> Iterator[Rect]:
    left, bottom, right, top, size = (c_float() for _ in range(5))
    reach = [0.0]  # of the text so far
    for number, item in enumerate(objects):
        kind = raw.FPDFPageObj_GetType(item)
        raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
        width, height = right.value - left.value, top.value - bottom.value
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            if width < 0.01:  # an outline gives it ink, once its bounds are worked out again
                raw.FPDFTextObj_SetTextRenderMode(item, raw.FPDF_TEXTRENDERMODE_STROKE)
                raw.FPDFPageObj_SetStrokeWidth(item, 1)
                raw.FPDFPageObj_Transform(item, 1, 0, 0, 1, 0, 0)
            overlaps = left.value < max(reach[-2:])
            reach.append(right.value)
            if width < 0.01 or (overlaps and width <= 3 * height):
                raw.FPDFTextObj_GetFontSize(item, size)
                raw.FPDFTextObj_SetFontSize(item, size.value * (1 + (1 + number % _COMPARED) / 1e5))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            if min(width, height) <= THICKEST_RULE:
                yield left.value, bottom.value, right.value, top.value
            elif max(width, height) > _SMALLEST_BOX:
                yield from _strokes(item)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
            count = raw.FPDFFormObj_CountObjects(item)
            inner = [raw.FPDFFormObj_GetObject(item, index) for index in range(count)]
            yield from starmap(_matrix(item).on_rect, _visit(inner, depth + 1))


def _strokes(path: Any) -> Iterator[Rect]:
    """The level and upright sides of an outline, and the thin parts of a filled shape."""
    fill, stroke, x, y = c_int(), c_int(), c_float(), c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    matrix, shapes = _matrix(path), list[list[tuple[float, float]]]()
    for index in range(min(raw.FPDFPath_CountSegments(path), _MAX_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not shapes or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
    for points in [side for shape in shapes for side in pairwise(shape)] if stroke else shapes:
        xs, ys = zip(*points, strict=True)
        if len(xs) > 1 and min(max(xs) - min(xs), max(ys) - min(ys)) <= THICKEST_RULE:
            yield min(xs), min(ys), max(xs), max(ys)


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)
