import sqlite3
from contextlib import closing

with closing(sqlite3.connect("marks.db")) as db, db:
    db.execute("create table marks (name text primary key, mark integer)")
    db.executemany("insert into marks values (?, ?)", [("Аня", 2**40), ("Bo", 3)])
with closing(sqlite3.connect("marks.db")) as db, closing(sqlite3.connect("marks.db")) as other:
    other.execute("insert into marks values ('uncommitted', 1)")
    assert db.execute("select count(*) from marks").fetchone() == (2,)
    other.rollback()
    assert db.execute("select sum(mark), sqrt(16), json_extract('[7]', '$[0]') from marks").fetchone() == (2**40 + 3, 4, 7)
    try:
        db.execute("insert into marks values ('Bo', 1)")
    except sqlite3.IntegrityError:
        print("ok")
