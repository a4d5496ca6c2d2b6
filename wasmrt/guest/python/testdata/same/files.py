import errno, glob, os, shutil, tempfile
from pathlib import Path

print(os.listdir("."))
Path("a/b").mkdir(parents=True)
Path("a/b/заметка.txt").write_text("раз\nдва\n")
shutil.copytree("a", "c")
shutil.copy2("c/b/заметка.txt", "copy.txt")
shutil.move("copy.txt", "a")
os.symlink("a/copy.txt", "link")
print(sorted(glob.glob("**/*", recursive=True)), os.readlink("link"), Path("link").stat().st_size)
shutil.rmtree("c")
with open("a/copy.txt", "r+") as file:
    file.readline(), file.seek(0, 2), file.write("три"), file.seek(0)
    print(file.read(), file.truncate(3))

for attempt in (
    lambda: open("absent"), lambda: open("a"), lambda: open("link/x"), lambda: open("link", "x"), lambda: os.rmdir("a"),
    lambda: os.mkdir("a"), lambda: os.read(99, 1), lambda: os.rename("absent", "b"), lambda: os.chdir("link"),
    lambda: os.listdir("link"), lambda: os.remove("a"), lambda: open(""),
):
    try:
        attempt()
    except OSError as error:
        print(repr(error), error, errno.errorcode[error.errno])
print(errno.ENOENT, errno.EAGAIN, os.strerror(errno.EACCES), repr(OSError(17, "made by hand")))

with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as file, tempfile.NamedTemporaryFile() as named:
    Path(folder, "x").touch()
    file.write("kept"), file.seek(0)
    print(os.listdir(folder), file.read(), os.path.exists(named.name))
with tempfile.SpooledTemporaryFile(max_size=2) as spooled:
    spooled.write(b"rolled over"), spooled.seek(0)
    print(spooled.read(), os.path.exists(folder), os.path.exists(named.name))
os.chdir("a")
print(os.path.basename(os.getcwd()), sorted(os.listdir()), Path("../link").resolve().name)
