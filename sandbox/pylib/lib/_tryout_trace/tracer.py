"""Turns the interpreter's events into steps."""

import linecache
import os
import sys
import time
from json.encoder import encode_basestring_ascii as quote
from opcode import opname
from types import CodeType, FrameType
from typing import Any

from _tryout_journal import WORK_DIR, drawing, trace

from .console import Console
from .heap import Heap
from .values import error_text

TEST_FILE = "<test>"  # the name under which the harness compiles a test's own code
MAX_CALLS = 30
MAX_SOURCE = 128 << 10
MAX_SECONDS = 5
IS_FUNCTION = 1  # inspect.CO_OPTIMIZED, which the body of a class lacks
OWN_DEPTH = 50


class Depth:
    """The recursion limit as the program knows it. The real one leaves room for the tracer's own calls."""

    def __init__(self) -> None:
        self.set_real = sys.setrecursionlimit
        self.set(sys.getrecursionlimit())
        vars(sys).update(setrecursionlimit=self.set, getrecursionlimit=lambda: self.limit)

    def set(self, limit: int) -> None:
        self.set_real(limit + OWN_DEPTH if 0 < limit < 1 << 30 else limit)
        self.limit = limit


class Tracer:
    def __init__(self, files: set[str]) -> None:
        self.files = {*files, TEST_FILE}
        # The sources are read now, since the program may change them.
        self.unsent = {name: read(name) for name in files} | {TEST_FILE: ""}
        self.names: dict[str, str] = {}  # of code's files as the trace has them; empty for one that is not traced
        self.heap, self.console = Heap(), Console()
        self.heap.may_hold = not any("weakref" in text or "getrefcount" in text for text in self.unsent.values())
        self.calls: list[FrameType] = []
        self.globals: dict[int, tuple[dict[str, Any], str]] = {}  # with the file that each belongs to
        self.shown_globals: list[int] = []
        self.deadline = time.process_time() + MAX_SECONDS
        self.depth = Depth()
        self.dropped: FrameType | None = None  # the frame whose step a RecursionError cut short
        self.thrown = False  # an exception is on its way out
        if sys.platform == "linux":
            os.register_at_fork(after_in_child=lambda: sys.settrace(None))
        # What the last step said.
        self.file, self.error, self.drawn = "", "", 0
        self.stack: list[int] = []

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        try:
            path = frame.f_code.co_filename
            name = self.names.get(path)
            if name is None:
                name = os.path.normpath(path).removeprefix(WORK_DIR + os.sep).replace(os.sep, "/")
                name = self.names[path] = name if name in self.files else ""
            if not name:
                return None
            if len(self.calls) >= self.depth.limit:
                raise RecursionError("maximum recursion depth exceeded")
            self.call(frame, name)
        except RecursionError as error:
            error.__traceback__, self.dropped = None, frame
            sys.setprofile(self.resume)
            raise
        return self.follow

    def follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        try:
            if event == "line":
                if frame.f_lineno:  # an empty file has a line 0
                    self.error, self.thrown = "", False
                    self.step(frame, event)
            elif event == "return":
                self.leave(frame, argument)
            elif not ends_loop(frame, argument[0]):
                self.throw(frame, argument[1])
        except RecursionError:
            self.dropped = frame  # the step is lost, and the program goes on
            if event == "return" and self.calls[-1] is frame:
                del self.calls[-1]
        return self.follow

    def resume(self, *_: object) -> None:
        """Take up tracing again, which the interpreter ends when enter raises."""
        sys.setprofile(None)
        if self.calls and self.calls[-1] is self.dropped:
            del self.calls[-1]
        sys.settrace(self.enter)

    def call(self, frame: FrameType, file: str) -> None:
        if id(frame.f_globals) not in self.globals:
            self.globals[id(frame.f_globals)] = frame.f_globals, file
            self.heap.modules.add(frame.f_globals.get("__name__"))
        self.calls.append(frame)
        self.thrown = False
        self.choose_globals()
        if frame.f_code.co_name != "<module>":
            self.step(frame, "call")

    def throw(self, frame: FrameType, error: BaseException) -> None:
        self.thrown = True
        if not issubclass(type(error), (SystemExit, GeneratorExit)):
            self.error = error_text(error)
            self.step(frame, "exception", f',"error":{quote(self.error)}')

    def leave(self, frame: FrameType, value: object) -> None:
        """A frame that an exception unwinds gets no step: its caller's is next."""
        doing = instruction(frame)
        if doing.startswith("RETURN") and frame.f_code.co_name != "<module>":
            self.step(frame, "return", result=[value] if frame.f_code.co_flags & IS_FUNCTION else None)
        elif doing in ("YIELD_VALUE", "RESUME") and not self.thrown:
            self.step(frame, "yield", result=[value])
        self.calls.pop()
        if self.calls:
            self.choose_globals()

    def choose_globals(self) -> None:
        outermost, innermost = id(self.calls[0].f_globals), id(self.calls[-1].f_globals)
        self.shown_globals = [outermost] if outermost == innermost else [outermost, innermost]

    def step(self, frame: FrameType, event: str, more: str = "", result: list[object] | None = None) -> None:
        code = frame.f_code
        if code.co_name != "<module>":
            more += f',"func":{quote(code.co_name)}'
        more += self.changes(result)
        if self.names[code.co_filename] != self.file:
            more += self.switch_file(self.names[code.co_filename])
        line = f'{{"event":"{event}","line":{frame.f_lineno or 0}{more}}}'
        if not trace.fits(line) or (trace.lines % 16 == 0 and time.process_time() > self.deadline):
            os._exit(0)
        trace.add(line)

    def switch_file(self, name: str) -> str:
        self.file = name
        source = self.unsent.pop(name, None)
        if name == TEST_FILE and source is not None:
            source = "".join(linecache.getlines(name))
        return f',"file":{quote(name)}' + (f',"source":{quote(source[:MAX_SOURCE])}' if source else "")

    def changes(self, result: list[object] | None) -> str:
        heap, stack = self.heap, []
        if self.dropped:
            self.dropped = None
            heap.start_afresh()
        shown = self.calls[-MAX_CALLS:]
        for depth, frame in enumerate(reversed(shown)):
            code = frame.f_code
            if code.co_name == "<module>" and (not code.co_nlocals or frame.f_locals is frame.f_globals):
                continue
            node = heap.scope(frame, code, "frame", title(code))
            stack.append(node.number)
            # An outer call's variables change only through closures.
            if depth > 1 and not code.co_cellvars and not code.co_freevars and heap.keep(node):
                continue
            variables = frame.f_locals
            if result and not depth:
                heap.update(node, [*variables.keys(), "return", *variables.values(), *result], 0)
            else:
                heap.update(node, [*variables.keys(), *variables.values()], 0)
        for address in reversed(self.shown_globals):
            scope, name = self.globals[address]
            node = heap.scope(scope, name, "globals", name)
            stack.append(node.number)
            heap.update(node, [*scope, *scope.values()], 0)

        text = heap.changes()
        if stack != self.stack:
            self.stack = stack
            text += f',"stack":[{",".join(map(str, reversed(stack)))}]'
        if len(self.calls) > MAX_CALLS:
            text += f',"omitted":{len(self.calls) - MAX_CALLS}'
        if self.console.pieces:
            text += f',"console":[{self.console.take()}]'
        if drawing.lines != self.drawn:
            self.drawn = drawing.lines
            text += f',"drawn":{self.drawn}'
        return text

    def finish(self, error: str = "") -> None:
        self.calls.clear()
        failure = f',"error":{quote(error)}' if error else ""
        line = f'{{"event":"end"{failure}{self.changes(None)}}}'
        if len(line) < trace.room:
            trace.add(line)
        self.heap.let_go()
        self.globals.clear()


def read(path: str) -> str:
    with open(path, "rb") as file:
        return file.read().decode("utf-8-sig", "replace")


def title(code: CodeType) -> str:
    if code.co_flags & IS_FUNCTION:
        return code.co_qualname.rpartition("<locals>.")[2]
    # The top level of a file has variables of its own only inside a comprehension.
    return "<comprehension>" if code.co_name == "<module>" else f"class {code.co_name}"


def instruction(frame: FrameType) -> str:
    return opname[frame.f_code.co_code[frame.f_lasti]]


def ends_loop(frame: FrameType, exception: type) -> bool:
    """Whether an exception is only how Python tells a loop or an await that it is over."""
    return issubclass(exception, (StopIteration, StopAsyncIteration)) and not instruction(frame).startswith(
        ("RAISE", "CALL", "PRECALL")
    )
