"""Checks the syntax of the files named as arguments, and runs none of them."""

import sys
import traceback

for name in sys.argv[1:]:
    with open(name, "rb") as file:
        try:
            compile(file.read(), name, "exec")
        except (SyntaxError, ValueError) as error:
            sys.exit("".join(traceback.format_exception_only(error)))
