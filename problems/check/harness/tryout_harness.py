"""Calls checker.py on the three texts named by the first arguments, and describes the result in the last."""

import json
import sys

KEPT = 65536


def read(name: str) -> str:
    with open(name, "rb") as file:
        return file.read().decode(errors="replace").removeprefix("\ufeff").replace("\r\n", "\n")


def plain(value: object) -> object:
    """Returns what JSON can hold of a value, which for a Fraction or a Decimal is a float."""
    if isinstance(value, str):
        return value[:200]
    if isinstance(value, bool):
        return value
    as_float = getattr(value, "__float__", None)
    return as_float() if as_float and -1e9 < as_float() < 1e9 else None


def describe(value: object) -> dict[str, object]:
    shown = repr(value)[:200]
    if not isinstance(value, dict):
        return {"shown": shown, "value": plain(value)}
    message = value.get("message")
    return {
        "shown": shown,
        "score": plain(value.get("score")),
        "message": "" if message is None else str(message)[:KEPT],
    }


def blame(error: BaseException) -> dict[str, object]:
    """Names the innermost line of checker.py that the error passed through."""
    line, trace = 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_globals.get("__name__") == "checker":
            line = trace.tb_lineno
        trace = trace.tb_next
    return {"threw": f"{type(error).__name__}: {error}".removesuffix(": ")[:KEPT], "line": line}


def call(names: list[str]) -> dict[str, object]:
    try:
        check = getattr(__import__("checker"), "check", None)
        if check is None:
            return {"threw": "it does not define check(stdin, stdout, answer)"}
        return describe(check(*map(read, names)))
    except BaseException as error:  # a call to exit() is the author's mistake too
        return blame(error)


def main() -> None:
    *names, return_file = sys.argv[1:]
    result = json.dumps(call(names))
    with open(return_file, "wb") as file:
        file.write(result.encode())


main()
