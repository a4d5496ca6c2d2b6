import os
import select
import time

print([(os.isatty(fd), os.fstat(fd).st_size) for fd in range(3)], dict(os.environ), os.listdir("/"), os.listdir("/dev"))
print(open("/dev/zero", "rb").read(3), open("/dev/null").read(), len(open("/dev/urandom", "rb").read(70_000)))
print("by name", file=open("/dev/stdout", "w"), flush=True)
print(open("/dev/stdin").readline(), select.select([0], [1], [], 0), os.stat("/usr/bin/python3").st_mtime)

before = time.monotonic()
time.sleep(0.02)
print(time.monotonic() - before >= 0.02, time.perf_counter() < time.perf_counter())

for n in range(700):
    open(f"/tmp/a rather long name, to fill more than one buffer {n}", "w").close()
print(len(os.listdir("/tmp")))
opened = []
try:
    while True:
        opened.append(os.open("main.py", os.O_RDONLY))
except OSError as error:
    print(len(opened), error)
