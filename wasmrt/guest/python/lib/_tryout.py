"""The part of the entry that is easier in Python: warming up, and whatever only some runs need."""

# ruff: noqa: E402
import sys

# What a native interpreter has imported before it runs a script, and so what no file of the program can shadow.
STARTUP = frozenset(sys.modules)

import _frozen_importlib_external
import _random
import functools
import gc
import importlib
import io
import marshal
import os
import random
import runpy
import traceback
import weakref
from collections.abc import Callable
from types import CodeType, ModuleType

import _tryout_lacks

WORK_DIR = "/box"

# A module that a run never imports costs it nothing, since its pages are never touched; it only enlarges the snapshot.
COMMON = """
abc array ast bisect calendar cmath collections collections.abc contextlib copy csv dataclasses datetime decimal
encodings.ascii encodings.latin_1 encodings.utf_8_sig enum fractions heapq itertools json linecache math numbers
operator pathlib pprint queue re statistics string struct textwrap threading time typing unittest unittest.mock
warnings _strptime
""".split()

# The entry reads and writes these.
explain = _tryout_lacks.explain
environment: dict[bytes, bytes] = os.environ._data  # type: ignore[attr-defined]
seed: Callable[[int], None] = functools.partial(_random.Random.seed, random._inst)
logging_state: dict[str, object] = vars(importlib.import_module("logging"))
preloaded: set[bytes] = set()
precompiled: dict[str, tuple[bytes, bytes]] = {}

warm_modules: set[str] = set()


def warm(lack: Callable[[str], None]) -> None:
    for name in COMMON:
        importlib.import_module(name)
    compile("pass", "", "exec")
    del sys.modules[__name__], sys.modules[_tryout_lacks.__name__]
    warm_modules.update(sys.modules)
    preloaded.update(name.encode() for name in warm_modules - STARTUP)
    _frozen_importlib_external._own_code = own_code  # type: ignore[attr-defined]
    environment.clear()
    os.chdir(WORK_DIR)
    sys.path.insert(0, WORK_DIR)
    sys.modules["__main__"].__cached__ = None  # type: ignore[attr-defined]
    _tryout_lacks.watch_searches(lack)


def search_beside(script: str) -> None:
    sys.path[0] = os.path.dirname(os.path.abspath(script))


def forget_preloaded() -> None:
    """Make every import afresh, so that the library too gets the program's own random.py, as it does natively."""
    for name in warm_modules - STARTUP:
        sys.modules.pop(name, None)


def own_code(source: bytes, path: str) -> tuple[CodeType | None, str]:
    """Return a module's code if it was compiled ahead, and the name that tracebacks give its file."""
    name = path.removeprefix(WORK_DIR + "/")
    known, code = precompiled.get(name, (None, b""))
    return marshal.loads(code) if known == source else None, name


def parse_options(arguments: list[str]) -> Callable[[], object]:
    """Return what to call, which is not Python code of ours if it runs the program."""
    match arguments:
        case ["--compile", entry, *files]:
            return functools.partial(compile_program, entry, files)
        case ["-c", code, *rest]:
            sys.argv, sys.path[0] = ["-c", *rest], ""
            return functools.partial(exec, code, vars(sys.modules["__main__"]))
        case ["-m", module, *rest]:
            sys.argv = ["-m", *rest]
            return functools.partial(runpy._run_module_as_main, module)  # type: ignore[attr-defined]
    print("usage: python (FILE | -c CODE | -m MODULE) [ARGUMENT...]", file=sys.stderr)
    sys.exit(2)


def compile_program(entry: str, files: list[str]) -> None:
    modules = {name: compile_file(name) for name in files if name != entry and name.endswith(".py")}
    _, main = compile_file(entry)
    others = {name: (source, marshal.dumps(code)) for name, (source, code) in modules.items()}
    with open(entry + ".bytecode", "wb") as file:
        marshal.dump((main, others), file)


def compile_file(name: str) -> tuple[bytes, CodeType]:
    try:
        with open(name, "rb") as file:
            source = file.read()
        return source, compile(source, name, "exec", dont_inherit=True)
    except (SyntaxError, OSError, ValueError, OverflowError, RecursionError, MemoryError) as error:
        # The last two are how Python refuses code that is nested too deeply.
        sys.exit("".join(traceback.format_exception_only(error)).rstrip("\n"))


def finalize() -> None:
    """Let go of the program's modules, so that its finalizers run as they do when Python exits."""
    # The collector may close a file before the buffer that wraps it.
    flush_files()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for name in ("last_exc", "last_type", "last_value", "last_traceback"):
        vars(sys).pop(name, None)
    own = [name for name, module in sys.modules.items() if name == "__main__" or is_own(module)]
    survivors = [weakref.ref(sys.modules.pop(name)) for name in own]
    gc.collect()
    for survivor in reversed(survivors):
        if module := survivor():
            vars(module).clear()
    gc.collect()


def is_own(module: object) -> bool:
    return type(module) is ModuleType and str(vars(module).get("__file__")).startswith(WORK_DIR)


def flush_files() -> None:
    # Comparing the classes themselves would call a metaclass's __eq__.
    kinds = {id(io.TextIOWrapper), id(io.BufferedWriter), id(io.BufferedRandom)}
    for file in gc.get_objects():
        if id(type(file)) in kinds:
            try:
                file.flush()
            except (OSError, ValueError):
                continue
