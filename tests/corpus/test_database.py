import sqlite3

from corpusgui.corpus import database


def test_the_log_starts_again_though_a_change_came_while_it_was_copied(tmp_path, monkeypatch):
    path, limit, connect = tmp_path / "a.sqlite", database._LOG_BYTES, sqlite3.connect
    db = database.Database(path, "CREATE TABLE t (x)", [])

    def write(size):
        with db.transaction():
            db.insert("INSERT INTO t VALUES (zeroblob(?))", size)

    class Overtaken(sqlite3.Connection):
        """Its first copying stops short of the last change."""

        def execute(self, statement):
            super().execute(statement)
            reader.close()

    write(1)
    reader = connect(path, isolation_level=None, check_same_thread=False)
    reader.execute("BEGIN")
    reader.execute("SELECT * FROM t").fetchall()
    monkeypatch.setattr(sqlite3, "connect", lambda path: connect(path, factory=Overtaken))
    write(2 * limit)
    db._copying.join()
    write(1)
    assert path.with_name("a.sqlite-wal").stat().st_size <= limit
    assert db.run("SELECT length(x) FROM t") == [(1,), (2 * limit,), (1,)]
    db.close()
