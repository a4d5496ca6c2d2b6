"""Notes what the program prints and reads, while passing it on unchanged."""

import builtins
import io
import sys
from json.encoder import encode_basestring_ascii as quote
from typing import Any, TextIO

MAX_CHARACTERS = 200_000


class Console:
    def __init__(self) -> None:
        self.pieces: list[tuple[str, list[str]]] = []
        self.room = MAX_CHARACTERS
        self.read_line = builtins.input
        sys.stdout = self.watch("stdout", sys.stdout)
        sys.stderr = self.watch("stderr", sys.stderr)
        builtins.input = self.input

    def watch(self, name: str, stream: TextIO | Any) -> TextIO:
        return io.TextIOWrapper(Tee(self, name, stream), stream.encoding, stream.errors, write_through=True)

    def input(self, /, *prompt: object, **named: object) -> str:
        try:
            line = self.read_line(*prompt, **named)
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next  # leaves this frame out
            raise
        self.note("stdin", line + "\n")
        return line

    def note(self, stream: str, text: str) -> None:
        if self.room < 0:
            return
        if len(text) > self.room:
            text = text[: self.room] + "…"
        self.room -= len(text)
        if not self.pieces or self.pieces[-1][0] != stream:
            self.pieces.append((stream, []))
        self.pieces[-1][1].append(text)

    def take(self) -> str:
        """Return, as JSON, what has been noted since the last time."""
        pieces, self.pieces = self.pieces, []
        return ",".join(f'{{"stream":"{stream}","text":{quote("".join(texts))}}}' for stream, texts in pieces)


class Tee(io.RawIOBase):
    def __init__(self, console: Console, name: str, stream: TextIO) -> None:
        self.console, self.name, self.stream = console, name, stream

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.stream.fileno()

    def isatty(self) -> bool:
        return self.stream.isatty()

    def write(self, data: Any) -> int:
        written = self.stream.buffer.write(data)
        self.stream.buffer.flush()
        self.console.note(self.name, str(data, "utf-8", "replace"))
        return written
