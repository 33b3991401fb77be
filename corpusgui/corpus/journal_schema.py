"""The journal's tables, and the way to them from each earlier version. See `records` for what they mean."""

SCHEMA = """
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,  -- absolute, with links resolved
    digest TEXT NOT NULL,       -- of the state of the file that `base` and `number` refer to
    editor TEXT                 -- the lock file of the process that edits it
);
CREATE TABLE outlines (         -- a CRC-32 for each sentence in that state, to realign with
    file INTEGER NOT NULL REFERENCES files,
    first INTEGER NOT NULL,     -- the number of the first sentence of this part
    checksums BLOB NOT NULL,
    PRIMARY KEY (file, first)
);
CREATE TABLE contexts (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE versions (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL, context INTEGER REFERENCES contexts);
CREATE TABLE sentences (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL REFERENCES files,
    number INTEGER,             -- within the file; NULL if it can no longer be found there
    name TEXT NOT NULL,
    format TEXT NOT NULL,       -- with a version's context, how to read its bytes should the file be gone
    base INTEGER NOT NULL REFERENCES versions,
    current INTEGER NOT NULL REFERENCES versions,
    conflict INTEGER NOT NULL DEFAULT 0,  -- unsaved, and the file no longer has `base`
    kind TEXT NOT NULL DEFAULT 'sentence',
    spot TEXT,
    owner INTEGER REFERENCES sentences
);
CREATE INDEX sentences_by_place ON sentences (file, number);
CREATE INDEX marks ON sentences (owner) WHERE owner IS NOT NULL;
CREATE INDEX gaps ON sentences (file) WHERE spot IS NOT NULL;
CREATE INDEX unsaved_sentences ON sentences (file) WHERE base != current;
CREATE TABLE bookmarks (        -- an unsaved edit in an earlier state of its file, should that state return
    key INTEGER NOT NULL REFERENCES sentences,
    digest TEXT NOT NULL,
    number INTEGER NOT NULL,
    edited INTEGER NOT NULL REFERENCES versions,
    PRIMARY KEY (key, digest)
) WITHOUT ROWID;
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL
);
CREATE TABLE parts (            -- a change's share of one file, which can be saved or discarded alone
    change INTEGER NOT NULL REFERENCES changes,
    file INTEGER NOT NULL REFERENCES files,
    size INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'done',           -- done, undone or dropped
    saved_state TEXT NOT NULL DEFAULT 'dropped',  -- the state at the last save, which Discard returns to
    PRIMARY KEY (change, file)
) WITHOUT ROWID;
CREATE INDEX parts_by_state ON parts (state, change);
CREATE TABLE steps (
    change INTEGER NOT NULL REFERENCES changes,
    key INTEGER NOT NULL REFERENCES sentences,
    before INTEGER NOT NULL REFERENCES versions,
    after INTEGER NOT NULL REFERENCES versions,
    tie INTEGER,
    PRIMARY KEY (change, key)
) WITHOUT ROWID;
CREATE INDEX steps_by_sentence ON steps (key);
CREATE TABLE saves (            -- a save that has begun and not ended
    file INTEGER PRIMARY KEY REFERENCES files,
    temporary BLOB NOT NULL,
    digest TEXT,                -- of the temporary, once all of that save's are on the disk
    checksums BLOB,
    places TEXT                 -- of the rows that the save moves
)
"""

UPGRADES = (
    """
CREATE TABLE contexts (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
INSERT INTO contexts (text) SELECT DISTINCT context FROM sentences;
ALTER TABLE versions ADD COLUMN context INTEGER REFERENCES contexts;
UPDATE versions SET context = contexts.id FROM (
    SELECT key, base AS version FROM sentences UNION SELECT key, current FROM sentences
    UNION SELECT key, before FROM steps UNION SELECT key, after FROM steps UNION SELECT key, edited FROM bookmarks
) JOIN sentences USING (key) JOIN contexts ON text = sentences.context WHERE versions.id = version;
ALTER TABLE sentences DROP COLUMN context;
ALTER TABLE sentences ADD COLUMN kind TEXT NOT NULL DEFAULT 'sentence';
ALTER TABLE sentences ADD COLUMN spot TEXT;
ALTER TABLE sentences ADD COLUMN owner INTEGER REFERENCES sentences;
CREATE INDEX marks ON sentences (owner) WHERE owner IS NOT NULL;
CREATE INDEX gaps ON sentences (file) WHERE spot IS NOT NULL;
ALTER TABLE steps ADD COLUMN tie INTEGER;
ALTER TABLE saves ADD COLUMN places TEXT
""",
    """
ALTER TABLE outlines RENAME TO whole;
CREATE TABLE outlines (
    file INTEGER NOT NULL REFERENCES files, first INTEGER NOT NULL, checksums BLOB NOT NULL, PRIMARY KEY (file, first)
);
INSERT INTO outlines SELECT file, 0, checksums FROM whole;
DROP TABLE whole
""",
)
"""The first leads from version 1 to version 2."""
