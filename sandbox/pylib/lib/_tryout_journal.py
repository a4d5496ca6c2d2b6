"""The files through which a trace and a drawing leave the sandbox."""

import os
import sys

WORK_DIR = "/box" if sys.platform == "wasi" else os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


class Journal:
    """A file of JSON lines. Each is written at once, since the program may be stopped at any moment."""

    def __init__(self, name: str, max_lines: int, max_bytes: int) -> None:
        self.path = os.path.join(WORK_DIR, name)
        self.descriptor: int | None = None
        self.lines = 0
        self.max_lines = max_lines
        self.room = max_bytes

    def fits(self, line: str) -> bool:
        return self.lines < self.max_lines and len(line) < self.room

    def add(self, line: str) -> None:
        if self.descriptor is None:
            self.descriptor = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
        self.room -= os.write(self.descriptor, f"{line}\n".encode())
        self.lines += 1


trace = Journal(".tryout-trace", 20_000, 6 << 20)
drawing = Journal(".tryout-drawing", 50_000, 4 << 20)
