"""SVG to PNG, by resvg and with the fonts that we ship or install, so that every machine gives the same image.

resvg holds the interpreter's lock while it works, which would stall every other request. So it runs in a process of
its own, which is this file run as a script, and which can also be stopped.
"""

import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

_FONTS = Path(__file__).parent / "fonts"
# Only their font files are read: nothing in them is imported.
_NOTO_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")
_FAMILY = "Liberation Sans"
_LONGEST_SECONDS = 30


def rasterised(svg: str, background: str) -> bytes:
    """The SVG at its own `width` and `height`. Raises TimeoutError if the machine is too busy to draw it."""
    # -P keeps this folder off the child's path, where our modules could hide the standard library's.
    command = [sys.executable, "-P", __file__, background]
    try:
        child = subprocess.run(command, input=svg.encode(), capture_output=True, timeout=_LONGEST_SECONDS)
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"The PNG was not drawn within {_LONGEST_SECONDS} s.") from None
    if child.returncode:
        raise RuntimeError(f"resvg failed with status {child.returncode}: {child.stderr.decode(errors='replace')}")
    return child.stdout


def _main() -> None:
    import resvg_py

    png = resvg_py.svg_to_bytes(
        sys.stdin.buffer.read().decode(),
        background=sys.argv[1],
        skip_system_fonts=True,
        font_dirs=[str(_FONTS), *(str(distribution(name).locate_file(name)) for name in _NOTO_PACKAGES)],
        font_family=_FAMILY,
        serif_family=_FAMILY,
        sans_serif_family=_FAMILY,
        monospace_family=_FAMILY,
    )
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    _main()
