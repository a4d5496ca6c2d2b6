"""Runs one module of CPython's tests, and prints how many ran and were skipped, then the names of those that failed."""

import sys
import unittest

# The library's warnings are checked against __file__, so the tests go by a path that tracebacks leave whole.
sys.path[0] = "/" + sys.path[0]
from test import support


class Absent:
    """One of CPython's C test modules, which skips the tests that call it instead of all in their file."""

    def __getattr__(self, name):
        def skip(*args, **keywords):
            raise unittest.SkipTest("needs a C test module")

        if name.startswith("__"):
            raise AttributeError(name)
        return skip


if sys.argv[1] in ("test_bytes", "test_class", "test_traceback", "test_types"):
    for helper in ("_testcapi", "_testinternalcapi", "_testlimitedcapi", "_testsinglephase"):
        sys.modules[helper] = Absent()
    support.has_no_debug_ranges = lambda: False
# These ask for sockets only because asyncio needs them elsewhere.
support.has_socket_support = sys.argv[1].startswith(("test_asyncio", "test_sys_settrace", "test_asyncgen", "test_coroutines"))
support.use_resources, support.verbose = [], 0
suite = unittest.defaultTestLoader.loadTestsFromName("test." + sys.argv[1])


def name(test):
    return ".".join(getattr(test, "test_case", test).id().split(".")[-2:])


result = unittest.TextTestRunner(verbosity=2).run(suite)
failed = sorted({name(test) for test, _ in result.failures + result.errors})
with open("report.txt", "w") as report:
    print(result.testsRun, len(result.skipped), *failed, file=report)
