# Seeded operations on a few names, each printed with its result or its error.
import errno
import os
import random

chance = random.Random(7)
opened = []


def path():
    parts = [chance.choice(["a", "a", "b", "b", "ж", ".", ".."]) for _ in range(chance.choice([1, 1, 1, 2, 2, 3]))]
    return chance.choice([""] * 12 + ["/tmp/", "/usr/", "/dev/"]) + "/".join(parts) + chance.choice([""] * 7 + ["/"])


def fd():
    return chance.choice(opened or [99])


def stat(found):
    return found.st_mode >> 12, found.st_nlink, found.st_size


def keep(descriptor):
    opened.append(descriptor)
    return descriptor


def flags():
    extra = [os.O_CREAT, os.O_CREAT, os.O_EXCL, os.O_TRUNC, os.O_APPEND, os.O_NOFOLLOW, os.O_DIRECTORY, 0, 0, 0]
    return chance.choice([os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_RDWR]) | chance.choice(extra) | chance.choice(extra)


def touch(name):
    os.utime(name, ns=(1_234_567_890_123_456_789, 5))
    return os.stat(name).st_atime_ns, os.stat(name).st_mtime_ns


operations = {
    "open": lambda: keep(os.open(path(), flags())),
    "create": lambda: keep(os.open(path(), os.O_RDWR | os.O_CREAT)),
    "close": lambda: os.close(opened.pop(0) if opened else 99),
    "write": lambda: os.write(fd(), chance.randbytes(chance.randrange(9))),
    "pwrite": lambda: os.pwrite(fd(), b"xy", chance.randrange(9)),
    "read": lambda: os.read(fd(), 4).hex(),
    "pread": lambda: os.pread(fd(), 5, chance.randrange(4)).hex(),
    "seek": lambda: os.lseek(fd(), chance.randrange(-4, 9), chance.randrange(3)),
    "truncate": lambda: os.ftruncate(fd(), chance.randrange(12)),
    "fstat": lambda: stat(os.fstat(fd())),
    "mkdir": lambda: os.mkdir(path()),
    "rmdir": lambda: os.rmdir(path()),
    "unlink": lambda: os.unlink(path()),
    "rename": lambda: os.rename(path(), path()),
    "link": lambda: os.link(path(), path()),
    "symlink": lambda: os.symlink(path(), path()),
    "readlink": lambda: os.readlink(path()),
    "list": lambda: os.listdir(path()),
    "stat": lambda: stat(os.stat(path())),
    "lstat": lambda: stat(os.lstat(path())),
    "touch": lambda: touch(path()),
}
for name in chance.choices(list(operations), k=3500):
    try:
        print(name, operations[name]())
    except OSError as error:
        print(name, errno.errorcode[error.errno])
