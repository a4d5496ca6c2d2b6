import time

before = time.time()
import logging  # noqa: E402

record = logging.makeLogRecord({})
origin = record.created - record.relativeCreated / 1000
print(abs(origin - before) < 5)
