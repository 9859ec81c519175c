"""A book's own colour, in shades that keep text readable."""

import colorsys
from collections.abc import Iterator

from PIL.ImageColor import getrgb

# WCAG's least contrast for text.
READABLE = 4.5
# A colour that is lightened only that far looks greyed out.
BRIGHT = 6
# Of the grounds in panel.css, each theme's hardest to read on.
LIGHT_GROUND, DARK_GROUND = "#f1eadb", "#2f2b27"
STEPS = 200


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in getrgb(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _contrast(*colours: str) -> float:
    dark, light = sorted(map(_luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def _shades(colour: str, end: int) -> Iterator[str]:
    """From the colour itself to black (0) or white (1), in its own hue."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in getrgb(colour)))
    for step in range(STEPS + 1):
        shares = colorsys.hls_to_rgb(hue, lightness + (end - lightness) * step / STEPS, saturation)
        yield "#" + bytes(round(share * 255) for share in shares).hex()


def _readable(colour: str, ground: str) -> str:
    if _contrast(colour, ground) >= READABLE:
        return colour
    end, wanted = (1, BRIGHT) if ground == DARK_GROUND else (0, READABLE)
    return next(shade for shade in _shades(colour, end) if _contrast(shade, ground) >= wanted)


def ink_on(colour: str) -> str:
    """One of the two is readable on any colour."""
    return max("#ffffff", "#000000", key=lambda ink: _contrast(ink, colour))


def stylesheet(colour: str) -> str:
    """It outweighs panel.css, which a page with stock widgets may load again."""
    light, dark = _readable(colour, LIGHT_GROUND), _readable(colour, DARK_GROUND)
    return (
        f"html:root {{ --sk-accent: var(--sk-light, {light}) var(--sk-dark, {dark}); "
        f"--sk-fill: {colour}; --sk-on-fill: {ink_on(colour)}; }}\n"
        f".lit a {{ color: {light}; }}\n"
    )
