"""Looks inside values. It goes round every method and descriptor that the program could have replaced."""

import sys
from array import array
from collections import OrderedDict, deque
from collections.abc import Callable
from enum import Enum
from itertools import islice
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

MAX_SLOTS = 100
MAX_TEXT = 200
# Python refuses to write an integer past a limit, which a program may lower to 640 digits.
MAX_BITS = 2100

# A reader gives a value's keys, if it has any, followed by its values; and how many more there are.
Contents = tuple[list[Any], int]
Reader = Callable[[Any], Contents]

name_of: Callable[[type], str] = vars(type)["__name__"].__get__
bases_of: Callable[[type], tuple[type, ...]] = vars(type)["__mro__"].__get__
members_of: Callable[[type], dict[str, Any]] = vars(type)["__dict__"].__get__

# Classes of the library whose repr calls nothing that a program could have supplied.
PLAIN = {
    "builtins": ("NoneType", "bool", "complex", "range", "ellipsis", "NotImplementedType"),
    "datetime": ("date", "timedelta"),
    "decimal": ("Decimal",),
    "fractions": ("Fraction",),
    "re": ("Pattern",),
    "turtle": ("Vec2D",),
}


def clip(text: str) -> str:
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"


def integer_text(value: int) -> str:
    bits = int.bit_length(value)
    return clip(int.__repr__(value)) if bits <= MAX_BITS else f"<int of {bits} bits>"


def string_text(base: Any) -> Callable[[Any], str]:
    def text(value: Any) -> str:
        return repr(base.__getitem__(value, slice(MAX_TEXT))) + ("…" if base.__len__(value) > MAX_TEXT else "")

    return text


def plain_text(value: object) -> str | None:
    try:
        return clip(repr(value))
    except (ValueError, AttributeError):  # too many digits, or not yet initialised
        return None


def signature(function: FunctionType) -> str:
    code = function.__code__
    return f"function {function.__name__}({', '.join(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])})"


def elements(base: Any) -> Reader:
    def read(value: Any) -> Contents:
        items = [*islice(base.__iter__(value), MAX_SLOTS)]
        return items, base.__len__(value) - len(items)

    return read


def list_elements(value: list[Any]) -> Contents:
    items = value[:MAX_SLOTS]
    return items, len(value) - len(items)


def entries(value: dict[Any, Any]) -> Contents:
    keys = [*islice(dict.keys(value), MAX_SLOTS)]
    return [*keys, *islice(dict.values(value), MAX_SLOTS)], dict.__len__(value) - len(keys)


def ordered_entries(value: OrderedDict[Any, Any]) -> Contents:
    # Following an OrderedDict's own order hashes its keys.
    if dict.__len__(value) > MAX_SLOTS or not all(type(key) is str or type(key) is int for key in dict.keys(value)):
        return entries(value)
    keys = [*OrderedDict.__iter__(value)]
    return [*keys, *(dict.get(value, key) for key in keys)], 0


def named(pairs: list[tuple[Any, Any]]) -> Contents:
    shown = pairs[:MAX_SLOTS]
    return [name for name, _ in shown] + [value for _, value in shown], len(pairs) - len(shown)


def attributes(cls: type, private: bool) -> Reader:
    members = [pair for base in reversed(bases_of(cls)) for pair in members_of(base).items()]
    slots = [(name, member) for name, member in members if type(member) is MemberDescriptorType and private]
    own = [member for name, member in members if name == "__dict__" and type(member) is GetSetDescriptorType]
    if issubclass(cls, BaseException):
        slots = [("args", vars(BaseException)["args"])]

    def read(value: Any) -> Contents:
        pairs = []
        for name, slot in slots:
            try:
                pairs.append((name, slot.__get__(value)))
            except AttributeError:
                continue
        if own:
            pairs += islice(dict.items(own[0].__get__(value)), 10 * MAX_SLOTS)
        return named([pair for pair in pairs if type(pair[0]) is str and (private or not pair[0].startswith("_"))])

    def read_dictionary(value: Any) -> Contents:
        names = own[0].__get__(value)
        return ([*names, *names.values()], 0) if type(names) is dict and len(names) <= MAX_SLOTS else read(value)

    return read_dictionary if own and private and not slots else read


def class_members(cls: type) -> Contents:
    return named([pair for pair in members_of(cls).items() if pair[0] != "_abc_impl" and not is_field(pair[1])])


def is_field(member: object) -> bool:
    return type(member) is MemberDescriptorType or name_of(type(member)) == "_tuplegetter"


def remembered(function: FunctionType) -> Contents:
    """Give what a function carries from call to call: enclosed variables, and defaults that can change."""
    code, pairs = function.__code__, []
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            pairs.append((name, cell.cell_contents))
        except ValueError:
            continue
    defaults = zip(reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False)
    pairs += [(name, value) for name, value in defaults if issubclass(type(value), (list, dict, set))]
    return named([pair for pair in pairs if pair[0] != "__class__"])


def suspended(generator: Any) -> Contents:
    frame = generator.gi_frame
    return named(list(frame.f_locals.items()) if frame and not generator.gi_running else [])


class Form:
    """How the values of one class are shown: as the text that text gives, or else as an object."""

    def __init__(self, cls: type, is_own: Callable[[object], bool]) -> None:
        self.cls, self.is_own = cls, is_own
        self.finalizes = any("__del__" in members_of(base) for base in bases_of(cls))
        self.text = self.choose_text(cls)
        self.kind, self.read = self.choose_reader(cls)

    def choose_text(self, cls: type) -> Callable[[Any], str | None]:
        module = module_of(cls)
        if type(module) is str and not self.is_own(cls) and name_of(cls) in PLAIN.get(module, ()):
            return plain_text
        if module == "datetime" and name_of(cls) in ("datetime", "time"):
            return lambda value: plain_text(value) if value.tzinfo is None else None
        texts: dict[type, Callable[[Any], str | None]] = {
            Enum: lambda value: f"{name_of(cls)}.{object.__getattribute__(value, '__dict__').get('_name_')}",
            int: integer_text,
            float: float.__repr__,
            str: string_text(str),
            bytes: string_text(bytes),
            tuple: lambda value: None if tuple.__len__(value) else "()",
            type: lambda value: None if self.has_members(value) else f"class {name_of(value)}",
            FunctionType: lambda value: None if self.is_own(value) and remembered(value)[0] else signature(value),
            BuiltinFunctionType: lambda value: f"function {value.__name__}",
            MethodType: lambda value: f"method {value.__name__}" if type(value.__func__) is FunctionType else None,
            ModuleType: lambda value: f"module {object.__getattribute__(value, '__dict__').get('__name__')}",
            property: lambda _: "property",
            staticmethod: lambda _: "static method",
            classmethod: lambda _: "class method",
        }
        return next((text for base, text in texts.items() if issubclass(cls, base)), lambda _: None)

    def has_members(self, cls: type) -> bool:
        return self.is_own(cls) and not issubclass(cls, Enum)

    def choose_reader(self, cls: type) -> tuple[str, Reader]:
        fields = next((members_of(base)["_fields"] for base in bases_of(cls) if "_fields" in members_of(base)), None)
        if issubclass(cls, tuple) and type(fields) is tuple:
            return "object", lambda value: named(list(zip(fields, tuple.__iter__(value), strict=False)))
        if cls is list:
            return "sequence", list_elements
        for base in (list, tuple, deque, bytearray, array, set, frozenset):
            if issubclass(cls, base):
                return "set" if base in (set, frozenset) else "sequence", elements(base)
        if issubclass(cls, dict):
            return "mapping", ordered_entries if issubclass(cls, OrderedDict) else entries
        if issubclass(cls, type):
            return "object", class_members
        if cls is FunctionType or cls is GeneratorType:
            return "object", remembered if cls is FunctionType else suspended
        return "object", attributes(cls, private=self.is_own(cls))

    def name(self, value: Any) -> str:
        if self.cls is FunctionType:
            return signature(value)
        if self.cls is GeneratorType:
            return f"generator {value.__name__}"
        return f"class {name_of(value)}" if issubclass(self.cls, type) else name_of(self.cls)


def module_of(value: Any) -> object:
    """Name the module that defined a class or a function."""
    if issubclass(type(value), type):
        try:
            return vars(type)["__module__"].__get__(value)
        except AttributeError:
            return None
    return value.__module__ if type(value) is FunctionType or type(value) is BuiltinFunctionType else None


def is_import(name: str, value: Any, own_modules: set[object]) -> bool:
    """Whether a global is a module, or a part of the library under the name that the library gives it."""
    if type(value) is ModuleType:
        return True
    is_method = type(value) is MethodType or type(value) is BuiltinFunctionType
    module = module_of(value) or module_of(type(value.__self__ if is_method else value))
    home = sys.modules.get(module) if type(module) is str and module not in own_modules else None
    return type(home) is ModuleType and vars(home).get(name) is value


def error_text(error: BaseException) -> str:
    """Give the last line of a traceback, as far as that runs none of the program's code."""
    cls, arguments = type(error), vars(BaseException)["args"].__get__(error)
    writer = next(members_of(base)["__str__"] for base in bases_of(cls) if "__str__" in members_of(base))
    simple = all(type(part) is str or (type(part) is int and part.bit_length() < 64) for part in arguments)
    built_in = type(writer) is type(vars(object)["__str__"])
    message = (writer if built_in else BaseException.__str__)(error) if simple else ""
    return clip(f"{name_of(cls)}: {message}" if message else name_of(cls))
