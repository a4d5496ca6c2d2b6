"""Runs one module of CPython's tests, and prints how many ran and were skipped, then the names of those that failed."""

import sys
import unittest

from test import support

support.use_resources, support.verbose = [], 0
suite = unittest.defaultTestLoader.loadTestsFromName("test." + sys.argv[1])
fatal = set(sys.argv[2:])


def name(test):
    return ".".join(getattr(test, "test_case", test).id().split(".")[-2:])


def leaves(suite):
    for test in suite:
        yield from leaves(test) if isinstance(test, unittest.TestSuite) else [test]


chosen = unittest.TestSuite(test for test in leaves(suite) if name(test) not in fatal)
result = unittest.TextTestRunner(verbosity=2).run(chosen)
failed = sorted({name(test) for test, _ in result.failures + result.errors})
with open("report.txt", "w") as report:
    print(result.testsRun, len(result.skipped), *failed, file=report)
