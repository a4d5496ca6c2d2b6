"""Stands in for pytest in unittest suites that use it only to label their tests."""

from collections.abc import Callable


class _Marks:
    def __getattr__(self, name: str) -> Callable[..., object]:
        def label(*args: object, **_: object) -> object:
            if len(args) == 1 and callable(args[0]):
                return args[0]
            return lambda test: test

        return label


mark = _Marks()
