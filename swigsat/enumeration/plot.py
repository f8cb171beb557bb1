"""A plot of overlapping sets, as SVG: each row has dots for the criteria that its cases meet, and a bar."""

import math
from collections.abc import Collection, Sequence
from html import escape

Bar = tuple[Collection[str], int, str]  # the criteria met, the number of cases, and an example

_ROW, _COLUMN, _BAR, _MARGIN = 26, 26, 300, 16
_LETTER = 7.4  # a generous width for one character
_INK, _FAINT, _STRIPE, _FILL = "#222", "#d4d4d4", "#f4f4f4", "#3572a5"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'


def upset_plot(title: str, criteria: Sequence[str], bars: Sequence[Bar]) -> str:
    """The scale is logarithmic, since the rare combinations are often the ones of interest."""
    total = sum(count for _, count, _ in bars)
    labels = [f"{count:,} ({100 * count / total:.3g}%)" if count else "0" for _, count, _ in bars]
    decades = max(1, math.ceil(math.log10(max((count for _, count, _ in bars), default=1) or 1)))
    top = 56 + 0.72 * _LETTER * max(map(len, criteria))
    left = _MARGIN + _COLUMN * len(criteria) + 16
    numbers_end = left + _BAR + 12 + _LETTER * max(map(len, labels), default=8)
    longest = max([16, *(len(example) for _, _, example in bars)])
    width = max(numbers_end + 20 + 0.85 * _LETTER * longest, 1.15 * _LETTER * len(title)) + _MARGIN
    bottom = top + _ROW * len(bars)

    def column(index: int) -> float:
        return _MARGIN + _COLUMN * (index + 0.5)

    def reach(exponent: float) -> float:
        """One case already has a bar of some length."""
        return left + _BAR * (exponent + 0.25) / (decades + 0.25)

    parts = [f"<title>{escape(title)}</title>", '<rect width="100%" height="100%" fill="white"/>']
    parts.append(_text(_MARGIN, 26, title, 'font-size="14" font-weight="bold"'))
    for index, name in enumerate(criteria):
        parts.append(_text(0, 0, name, f'transform="translate({column(index) + 2} {top - 6:.0f}) rotate(-45)"'))
    parts += [_text(numbers_end, top - 8, "cases", 'text-anchor="end"')]
    parts += [_text(numbers_end + 20, top - 8, "smallest example")]
    for row in range(0, len(bars), 2):
        parts.append(f'<rect y="{top + _ROW * row:.0f}" width="100%" height="{_ROW}" fill="{_STRIPE}"/>')
    for decade in range(0, decades + 1, -(-decades // 8)):
        parts.append(f'<path d="M{reach(decade):.0f} {top:.0f}V{bottom + 4:.0f}" stroke="{_FAINT}"/>')
        power = "10" + str(decade).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
        parts.append(_text(reach(decade), bottom + 18, power, 'text-anchor="middle"'))
    parts.append(_text(left + _BAR / 2, bottom + 36, "cases, on a logarithmic scale", 'text-anchor="middle"'))
    for row, ((meets, count, example), label) in enumerate(zip(bars, labels, strict=True)):
        y = round(top + _ROW * (row + 0.5))
        for index, name in enumerate(criteria):
            parts.append(f'<circle cx="{column(index)}" cy="{y}" r="6" fill="{_INK if name in meets else _FAINT}"/>')
        if count:
            length = reach(math.log10(count)) - left
            parts.append(f'<rect x="{left}" y="{y - 8}" width="{length:.1f}" height="16" fill="{_FILL}"/>')
        parts += [_text(numbers_end, y + 4, label, 'text-anchor="end"'), _text(numbers_end + 20, y + 4, example)]
    size = f'width="{width:.0f}" height="{bottom + 48:.0f}" viewBox="0 0 {width:.0f} {bottom + 48:.0f}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" fill="{_INK}">'
    return "\n".join([opening, *parts, "</svg>\n"])
