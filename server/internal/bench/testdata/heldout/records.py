"""Records through JSON, CSV and packed bytes, and back."""

import csv
import io
import json
import struct

rows = [{"id": i, "name": f"pupil {i % 97}", "marks": [i % 5, i % 7, i % 11], "mean": i / 8} for i in range(4000)]
total = 0
for _ in range(15):
    rows = json.loads(json.dumps(rows))
    sheet = io.StringIO()
    csv.writer(sheet).writerows([row["id"], row["name"], *row["marks"]] for row in rows)
    packed = bytearray()
    for number, _name, *marks in csv.reader(sheet.getvalue().splitlines()):
        packed += struct.pack("<I3B", int(number), *map(int, marks))
    total += sum(map(sum, struct.iter_unpack("<I3B", packed)))
print(total)
