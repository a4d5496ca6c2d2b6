import bz2, gzip, shutil, tarfile, zipfile, zlib
from pathlib import Path

data = "привет ".encode() * 1000
assert zlib.crc32(b"123456789") == 0xCBF43926
for module in (zlib, gzip, bz2):
    packed = module.compress(data)
    assert len(packed) < 200 and module.decompress(packed) == data
with gzip.open("a.gz", "wb") as file:
    file.write(data)
with gzip.open("a.gz") as file:
    assert file.read() == data

Path("folder").mkdir()
Path("folder/a.txt").write_bytes(data)
with zipfile.ZipFile(shutil.make_archive("z", "zip", "folder")) as archive:
    assert archive.read("a.txt") == data and archive.getinfo("a.txt").compress_size < 200
with tarfile.open(shutil.make_archive("t", "gztar", "folder")) as archive:
    archive.extractall("out", filter="data")
assert Path("out/a.txt").read_bytes() == data
print("ok")
