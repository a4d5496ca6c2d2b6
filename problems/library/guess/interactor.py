"""Speaks Kattis's protocol: stdin and stdout are the student's stdout and stdin."""

import sys

ACCEPT, REJECT = 42, 43
GUESSES = 10


def play(secret: int) -> str | None:
    """Returns what the student did wrong, if anything."""
    for _ in range(GUESSES):
        line = sys.stdin.buffer.readline(100)
        if not line:
            return "Your program ended before it found the number."
        if not line.strip().isdigit() or not 1 <= int(line) <= 1000:
            return "A guess must be an integer from 1 to 1000, alone on its line."
        guess = int(line)
        print("higher" if secret > guess else "lower" if secret < guess else "correct", flush=True)
        if guess == secret:
            return None
    return f"That was guess {GUESSES}, and the number is still not found."


def main() -> int:
    input_file, _, feedback_folder = sys.argv[1:4]
    with open(input_file) as file:
        complaint = play(int(file.read()))
    if complaint is None:
        return ACCEPT
    with open(feedback_folder + "teammessage.txt", "w") as file:
        file.write(complaint)
    return REJECT


sys.exit(main())
