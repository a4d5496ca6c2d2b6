"""Runs one test against a Python solution: harness.py COMMAND SOLUTION [ARGUMENT...].

It is one file so that it is compiled once, and it imports what it needs before the work folder
joins sys.path, so that no file of the student's can stand in for a module that it trusts.
"""

import ast
import builtins
import contextlib
import io
import os
import sys
import time
import types
from collections.abc import Callable
from typing import Any

FOLDER = ".tryout"
TEST_FILE = "<test>"
HARNESS = sys.modules[__name__]  # keeps these globals alive once the solution is __main__
WARM_UPS = 3

Call = Callable[[], object]

# Names that a test may use without importing them.
FOR_ARGUMENTS = {"datetime": "date time datetime timedelta", "decimal": "Decimal", "fractions": "Fraction"}
FOR_CODE = FOR_ARGUMENTS | {
    "datetime": "date time datetime timedelta timezone tzinfo UTC MINYEAR MAXYEAR",
    "collections": "ChainMap Counter OrderedDict UserDict UserList UserString defaultdict deque namedtuple",
    "functools": "cache cached_property cmp_to_key lru_cache partial partialmethod reduce singledispatch "
    "singledispatchmethod total_ordering update_wrapper wraps",
    "itertools": "accumulate batched chain combinations combinations_with_replacement compress count cycle "
    "dropwhile filterfalse groupby islice pairwise permutations product repeat starmap takewhile tee zip_longest",
    "os": "sys",
}


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def enter_work_folder(solution: str) -> None:
    """Leaves no trace of the harness for the solution to find."""
    for name in os.listdir(FOLDER):
        os.remove(f"{FOLDER}/{name}")
    os.rmdir(FOLDER)
    sys.argv = [solution]
    sys.path[0] = os.path.dirname(os.path.abspath(solution))


def execute(code: types.CodeType, name: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = code.co_filename
    exec(code, vars(module))
    return module


def module_name(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def parse_test(text: bytes, name: str) -> ast.Module:
    import linecache

    linecache.cache[name] = (len(text), None, text.decode(errors="replace").splitlines(keepends=True), name)
    return ast.parse(text, name)


def names_used(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def provide(modules: dict[str, str], text: bytes, scope: dict[str, Any]) -> None:
    for module, names in modules.items():
        for name in names.split():
            if name not in scope and name.encode() in text and hasattr(found := __import__(module), name):
                scope[name] = getattr(found, name)


def evaluate(node: ast.expr, scope: dict[str, Any]) -> Any:
    return eval(compile(ast.Expression(node), TEST_FILE, "eval"), scope)


def show(value: object) -> None:
    if value is not None:
        print(value)


def is_arguments(test: ast.Module, solution: types.CodeType) -> bool:
    """Whether the test only makes values, without printing or touching the solution."""
    if not test.body or not all(isinstance(s, (ast.Expr, ast.Assign, ast.Import, ast.ImportFrom)) for s in test.body):
        return False
    known = set(vars(builtins)) - {"print"} | set(" ".join(FOR_ARGUMENTS.values()).split())
    known -= {code.co_name for code in solution.co_consts if isinstance(code, types.CodeType)}
    for node in ast.walk(test):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            known.add(node.id)
        elif isinstance(node, ast.arg):
            known.add(node.arg)
        elif isinstance(node, ast.alias):
            known.add(node.asname or node.name)
    return names_used(test) <= known


def find_function(module: types.ModuleType, wanted: str) -> Callable[..., object]:
    if wanted in vars(module):
        function: Callable[..., object] = vars(module)[wanted]
        return function
    own = [
        (name, value)
        for name, value in vars(module).items()
        if callable(value) and not isinstance(value, type) and getattr(value, "__module__", "") == module.__name__
    ]
    if wanted or not own:
        raise NameError(f"the solution defines no function {wanted or 'to call'}")
    function = min(own, key=lambda pair: pair[0].startswith("_"))[1]
    return function


def bind_arguments(
    function: Callable[..., object], test: ast.Module, text: bytes
) -> tuple[list[object], dict[str, object]]:
    scope: dict[str, Any] = {}
    provide(FOR_ARGUMENTS, text, scope)
    expressions = [statement.value for statement in test.body if isinstance(statement, ast.Expr)]
    if len(expressions) == len(test.body):
        return [evaluate(expression, scope) for expression in expressions], {}

    import inspect

    exec(compile(test, TEST_FILE, "exec"), scope)
    targets = [target for statement in test.body if isinstance(statement, ast.Assign) for target in statement.targets]
    assigned = {n.id: scope[n.id] for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}
    signature = inspect.signature(function)
    parameters = signature.parameters
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters.values()):
        return list(assigned.values()), {}
    # A solution may add parameters of its own, such as memo=None.
    if not (parameters.keys() <= assigned.keys() or assigned.keys() <= parameters.keys()):
        return list(assigned.values())[: len(parameters)], {}
    bound = signature.bind_partial()
    bound.arguments.update((name, assigned[name]) for name in parameters if name in assigned)
    return list(bound.args), bound.kwargs


def load_test(style: str, path: str, wanted: str) -> Callable[[], Call]:
    """Returns a function that sets the test up afresh, and gives the call that runs it."""
    text = read(f"{FOLDER}/input")
    test = parse_test(text if style else b"", TEST_FILE)
    solution = compile(read(path), path, "exec")
    enter_work_folder(path)

    def with_input() -> Call:
        return lambda: execute(solution, "__main__")

    def with_arguments() -> Call:
        function = find_function(execute(solution, module_name(path)), wanted)
        positional, named = bind_arguments(function, test, text)
        return lambda: show(function(*positional, **named))

    def with_code() -> Call:
        scope = vars(execute(solution, "__main__"))
        if style == "function":
            provide(FOR_CODE, text, scope)
        if style == "function" and len(test.body) == 1 and isinstance(test.body[0], ast.Expr):
            code = compile(ast.Expression(test.body[0].value), TEST_FILE, "eval")
        else:
            code = compile(test, TEST_FILE, "exec")
        return lambda: show(eval(code, scope))

    if style == "arguments" or (style == "function" and is_arguments(test, solution)):
        return with_arguments
    return with_code if style else with_input


class Discard(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)


class Loop:
    """Calls one test again and again, each time with fresh streams and a fresh module."""

    def __init__(self, style: str, path: str, wanted: str) -> None:
        self.input = os.path.abspath(f"{FOLDER}-input")
        with open(self.input, "wb") as file:
            file.write(b"" if style else read(f"{FOLDER}/input"))
        self.report = os.open(f"{FOLDER}-report", os.O_WRONLY | os.O_CREAT)
        self.set_up = load_test(style, path, wanted)
        self.begun = 0

    def tell(self, facts: str = "") -> None:
        os.lseek(self.report, 0, os.SEEK_SET)
        os.write(self.report, f'{{"begun": {self.begun}{facts}}}'.encode())

    def measure(self, meter: Callable[[Call], int]) -> int:
        self.begun += 1
        self.tell()
        # A file that the last call left open would otherwise close this call's descriptor when collected.
        if (last := sys.modules["__main__"]) is not HARNESS:
            vars(last).clear()
        with contextlib.suppress(OSError):
            os.close(0)
        with (
            open(os.open(self.input, os.O_RDONLY), encoding="utf-8", closefd=False) as sys.stdin,
            io.TextIOWrapper(io.BufferedWriter(Discard()), "utf-8") as sys.stdout,
            contextlib.redirect_stderr(sys.stdout),
        ):
            return meter(self.set_up())

    def run(self, number: int, seconds: float) -> None:
        start = time.monotonic()
        while self.begun < WARM_UPS and (not self.begun or time.monotonic() - start < seconds / 10):
            self.measure(cpu_time)
        if not number:
            self.tell(f', "timed": 1, "heap_bytes": {self.measure(peak_heap)}')
            return
        calls, total, end = 0, 0, time.monotonic() + seconds
        while calls < number and (not calls or time.monotonic() < end):
            calls, total = calls + 1, total + self.measure(cpu_time)
        self.tell(f', "timed": {calls}, "ms": {total / calls / 1e6}')


def finish(call: Call) -> None:
    """Makes a call, and ends it as the interpreter would end a program."""
    try:
        call()
    except SystemExit as stop:
        if stop.code:
            raise
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()


def cpu_time(call: Call) -> int:
    # Windows counts CPU time in ticks of 16 ms.
    clock = time.perf_counter_ns if os.name == "nt" else time.process_time_ns
    start = clock()
    finish(call)
    return clock() - start


def peak_heap(call: Call) -> int:
    meter = __import__("_tryout_meter" if sys.platform == "wasi" else "_tracemalloc")
    meter.start()
    try:
        finish(call)
        return int(meter.get_traced_memory()[1])
    finally:
        meter.stop()


def run_loop(path: str, style: str, wanted: str, number: str, seconds: str) -> None:
    with contextlib.redirect_stdout(sys.stdout):  # which puts it back
        Loop(style, path, wanted).run(int(number), float(seconds))


def run_unittest(path: str, suite_path: str, method: str) -> None:
    import unittest

    token, report = read(f"{FOLDER}/token"), os.path.abspath(f"{FOLDER}-report")
    code = compile(parse_test(read(f"{FOLDER}/input"), suite_path), suite_path, "exec")
    enter_work_folder(path)
    trusted = (unittest.TestCase, unittest.TestResult, unittest.TestSuite)
    before = [(part, dict(vars(part))) for part in trusted]
    class_name, _, name = method.rpartition(".")
    kind = getattr(execute(code, module_name(suite_path)), class_name)
    # A skip counts only if the suite declares it: a solution can raise SkipTest too.
    excused = any(getattr(part, "__unittest_skip__", False) for part in (kind, getattr(kind, name)))

    result = unittest.TestResult()
    unittest.TestSuite([kind(name)]).run(result)
    status, message = "AC", ""
    if any(vars(part).get(key) is not value for part, was in before for key, value in was.items()):
        status, message = "WA", "The solution changed unittest itself."
    elif result.errors or result.failures:
        status, message = "RE" if result.errors else "WA", (result.errors + result.failures)[0][1]
    elif result.unexpectedSuccesses or (not excused and (result.skipped or not result.testsRun)):
        status, message = "WA", "The test did not run to its expected end."
    if status == "RE":
        print(message, end="", file=sys.stderr)
        message = message.rstrip().rpartition("\n")[2]
    with open(report, "wb") as file:
        file.write(b"\n".join([token, status.encode(), message.encode(errors="replace")]))


def decide(path: str) -> str:
    """Returns the style of a task whose tests do not say it: "function", or "" for text on stdin."""
    import warnings

    warnings.simplefilter("ignore")
    try:
        solution = ast.parse(read(path))
        tests = [ast.parse(block) for block in read(f"{FOLDER}/input").split(b"\0")]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""

    def reads_input(tree: ast.AST) -> bool:
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        return bool({"input", "stdin", "fileinput"} & (names_used(tree) | attributes)) or "open(0" in ast.unparse(tree)

    definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    defined = {s.name for s in solution.body if isinstance(s, definitions)}
    script = [s for s in solution.body if not isinstance(s, (*definitions, ast.Import, ast.ImportFrom, ast.Pass))]
    acts = any(not isinstance(s, (ast.Assign, ast.AnnAssign)) and not is_docstring(s) for s in script)
    if reads_input(solution) and (acts or any(names_used(s) & defined or reads_input(s) for s in script)):
        return ""
    is_code = (ast.Call, ast.Assign, ast.AugAssign, ast.Assert, *definitions)
    if (defined and not acts) or any(isinstance(node, is_code) for test in tests for node in ast.walk(test)):
        return "function"
    return ""


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def main(command: str, path: str, *arguments: str) -> None:
    try:
        if command == "decide":
            print(decide(path), end="")
        elif command == "unittest":
            run_unittest(path, *arguments)
        elif command == "loop":
            run_loop(path, *arguments)
        else:
            load_test(command, path, *arguments)()()
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        import traceback

        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


main(*sys.argv[1:])
