"""Describes this interpreter to Tryout, as a language.Interpreter."""

import json
import platform
import sys

GUEST_VERSION: tuple[int, int] = (3, 13)

json.dump(
    {
        "path": sys.executable,
        "version": platform.python_version(),
        "older": sys.version_info < GUEST_VERSION,
        "unbuffered": ["-u"],
        "folders": sorted({sys.prefix, sys.base_prefix}),
    },
    sys.stdout,
)
