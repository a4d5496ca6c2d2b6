import io, os, sys

print(sys.argv, __name__, os.path.basename(__file__), sys.path[0] == os.getcwd(), __spec__, __doc__, sorted(globals()))
print(sys.stdin.encoding, sys.stdout.errors, sys.stdout.isatty(), sys.stdout.name, sys.getrecursionlimit())
print(os.read(0, os.fstat(0).st_size))
for read in (lambda: open(0, closefd=False).read(), sys.stdin.buffer.read, lambda: [input("? "), *sys.stdin]):
    os.lseek(0, 0, os.SEEK_SET)
    print(read())
sys.stdout.flush()
os.write(1, b"straight\n")
sys.stdout.buffer.write(b"bytes\n")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="cp1251", newline="\r\n")
print("ёж", "x" * 100_000, *range(20_000))
print("to stderr", file=sys.stderr)
input()
