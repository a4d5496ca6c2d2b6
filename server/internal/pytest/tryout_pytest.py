"""Makes each test of each solution a pytest item. `tryout pytest` wrote this file, and overwrites it.

Solutions run in Tryout's sandbox: pytest never imports them.
"""

from __future__ import annotations

import functools
import json
import os
import subprocess
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

PROJECT = Path(__file__).resolve().parent
HELP = "collect solutions, and judge them with tryout"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--grader-mode", action="store_true", help=HELP)
    parser.addini("grader_mode", HELP, type="bool", default=False)


def grade(*args: str) -> tuple[list[dict[str, Any]], str]:
    """Returns the lines of JSON that `tryout grade` prints, and its complaints."""
    command = [os.environ.get("TRYOUT_BINARY", "tryout"), "grade", *args]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        pytest.exit(f"{command[0]} does not start: {error}. Put it on PATH, or name it in TRYOUT_BINARY.", 4)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode(errors="replace")


@functools.cache
def solutions() -> dict[Path, dict[str, Any]]:
    listings, complaint = grade("--list", str(PROJECT))
    if not listings and "No solutions found" not in complaint:
        pytest.exit(complaint, 4)
    return {Path(listing["file"]).resolve(): listing for listing in listings}


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    active = parent.config.getoption("grader_mode") or parent.config.getini("grader_mode")
    if active and file_path.resolve() in solutions():
        # In place of pytest's own collector, which would import a file that is named on the command line.
        outcome.force_result([Solution.from_parent(parent, path=file_path)])


class Solution(pytest.File):
    @property
    def listing(self) -> dict[str, Any]:
        return solutions()[self.path.resolve()]

    def collect(self) -> Iterator[Case]:
        if "error" in self.listing:
            raise self.CollectError(self.listing["error"])
        for name in self.listing["cases"]:
            yield Case.from_parent(self, name=f"test_{name}")

    @functools.cached_property
    def verdict(self) -> dict[str, Any]:
        """One run judges all the tests, when the first of them is needed."""
        problem = ["--problem", self.listing["problem"]] if "problem" in self.listing else []
        verdicts, complaint = grade(self.listing["file"], "--output=json", "--no-stats", "--no-history", *problem)
        return verdicts[0] if verdicts else {"status": "SE", "message": complaint, "cases": []}


class Case(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, Solution)
        verdict, name = self.parent.verdict, self.name.removeprefix("test_")
        result = next((case for case in verdict["cases"] if case["name"] == name), verdict)
        if result["status"] == "SKIPPED":
            pytest.skip("a test that it depends on failed")
        if result["status"] != "AC":
            pytest.fail(explain(name, result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.name} of {self.path.name}"


def explain(name: str, result: dict[str, Any]) -> str:
    lines = [f"Test {name}: {result['status']}. {result['message']}".rstrip()]
    titles = {"compile_output": "Compiler", "input": "Input", "expected": "Expected", "stdout": "Output"}
    for key, title in {**titles, "stderr": "Errors"}.items():
        if result.get(key):
            lines.append(f"{title}:")
            lines += ["    " + printable(line) for line in result[key].splitlines()[:40]]
    return "\n".join(lines)


def printable(line: str) -> str:
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in line[:200])
