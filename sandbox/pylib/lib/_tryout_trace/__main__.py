"""python -m _tryout_trace SCRIPT [ARGUMENT...] behaves as python SCRIPT [ARGUMENT...], and leaves a trace."""

import builtins
import os
import sys
from types import ModuleType

from _tryout_journal import WORK_DIR

from .tracer import Tracer
from .values import error_text

LAUNCHER = sys.modules[__name__]  # keeps these globals alive once the script is __main__


def own_files(script: str) -> set[str]:
    """Name the files to step through, from the work folder."""
    names = {os.path.normpath(script)}
    for folder, _, files in os.walk("."):
        names.update(os.path.normpath(os.path.join(folder, name)) for name in files if name.endswith(".py"))
    untraced = os.environ.pop("TRYOUT_UNTRACED", "").splitlines()
    return {name.replace(os.sep, "/") for name in names if not name.startswith(".tryout")}.difference(untraced)


def enter(script: str) -> dict[str, object]:
    """Make the interpreter look as it does at the start of a script, and return the script's globals."""
    path = os.path.normpath(os.path.join(WORK_DIR, script))
    sys.path.insert(0, os.path.dirname(path))
    for name in os.listdir(sys.path[0]):
        spec = getattr(sys.modules.get(name.removesuffix(".py")), "__spec__", None)
        if name.endswith(".py") and spec and spec.has_location:
            del sys.modules[spec.name]
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins, __annotations__={}, __cached__=None)
    return vars(main)


def main() -> None:
    del sys.argv[0]
    script = sys.argv[0]
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    tracer = Tracer(own_files(script))
    scope = enter(script)
    try:
        sys.settrace(tracer.enter)
        try:
            exec(code, scope)
        finally:
            sys.settrace(None)
    except SystemExit:
        tracer.finish(tracer.error)  # which is how a test's harness ends after an error
        raise
    except BaseException as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        tracer.finish(error_text(error))
        sys.exit(1)
    tracer.finish()


main()
