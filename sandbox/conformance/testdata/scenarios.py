"""The conformance scenarios in Python. The first argument chooses one."""

import os
import stat
import sys
import time

MIB = 1 << 20


def put(name, text):
    with open(name, "w") as file:
        file.write(text)


def do_exit():
    print("out")
    print("err", file=sys.stderr)
    sys.exit(3)


def do_loop():
    print("started")
    while True:
        pass


def do_copy():
    print("started")
    source, target = bytearray(8 * MIB), bytearray(8 * MIB)
    while True:
        target[:] = source


def do_sleep():
    print("started")
    while True:
        time.sleep(1000)


def do_recurse():
    do_recurse()


def do_hold(mebibytes):
    held = b"x" * (int(mebibytes) * MIB)
    print("held" if held else "")


def do_grow():
    print(len([bytes([i % 256]) * MIB for i in range(1024)]))


def do_huge():
    do_hold(1536)


def do_flood():
    while True:
        print("1" * 999)
        print("2" * 999, file=sys.stderr)


def do_fill(files, mebibytes):
    for i in range(int(files)):
        with open(f"file{i}", "wb") as file:
            file.writelines(bytes(MIB) for _ in range(int(mebibytes)))
    print("filled")


def do_fork(count):
    for _ in range(int(count)):
        if os.fork() == 0:
            break
    time.sleep(30)


def do_read(name):
    try:
        with open(name, "rb") as file:
            sys.stdout.buffer.write(file.read())
    except OSError:
        print("unreadable")


def do_write(name):
    try:
        put(name, "changed\n")
        print("written")
    except OSError:
        print("unwritable")


def do_connect(port):
    print("trying", flush=True)
    import socket

    socket.socket().connect(("127.0.0.1", int(port)))
    print("connected")


def do_env():
    for name, value in os.environ.items():
        print(f"{name}={value}")


def do_cat():
    sys.stdout.buffer.write(sys.stdin.buffer.read())


def do_stat():
    info = os.fstat(0)
    print("regular" if stat.S_ISREG(info.st_mode) else "other", info.st_size)


def do_greet():
    print("Name: ", end="")
    print("Hello,", input())


def do_wake():
    input()
    do_loop()


def do_leave():
    os.mkdir("sub")
    os.mkdir("folder.out")
    for name, text in {"a.out": "a", "sub/b.out": "b", "sub/c.txt": "c", "d.txt": "d"}.items():
        put(name, text)
    try:
        for name, target in {"near.out": "d.txt", "linked": "sub", "far.out": "/etc/passwd"}.items():
            os.symlink(target, name)
    except OSError:
        pass  # an engine without links has none to refuse
    print("left")


globals()["do_" + sys.argv[1]](*sys.argv[2:])
