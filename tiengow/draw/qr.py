"""A link as a QR code."""

from qrcodegen import QrCode

from tiengow.draw.markup import Html, el

_MARGIN = 4  # the quiet zone that scanners need


def qr_code(link: str, label: str) -> Html:
    """Draw a link as a QR code. It is black on white in either theme, since not every scanner reads the reverse."""
    code = QrCode.encode_text(link, QrCode.Ecc.LOW)
    cells = range(code.get_size())
    side = len(cells) + 2 * _MARGIN
    dark = "".join(f"M{x + _MARGIN} {y + _MARGIN}h1v1h-1z" for y in cells for x in cells if code.get_module(x, y))
    shapes = [el("rect", width=side, height=side, fill="#fff"), el("path", d=dark, fill="#000")]
    box = f"0 0 {side} {side}"
    return el("svg", shapes, viewBox=box, shape_rendering="crispEdges", role="img", aria_label=label, cls="tg-qr")
