"""Reading and writing bytes through a format alone, without an open corpus."""

from importlib.resources import files

from lxml import etree

import corpusgui
from corpusgui.formats import registry
from corpusgui.model.layers import Document


def format_of(data):
    return registry.by_content(data.removeprefix(b"\xef\xbb\xbf"))


def pieces(data, warnings=None):
    """The format, each sentence's bytes, its context, and the document that starts with it."""
    format = format_of(data)
    found = [] if warnings is None else warnings
    entries = list(format.outline(data, lambda at, cause: found.append(cause)))
    return format, [data[e[0] : e[1]] for e in entries], [e[2] for e in entries], [e[3] for e in entries]


def documents(data):
    format, blocks, contexts, starts = pieces(data)
    found = []
    for sentence, start in zip(format.read(blocks, contexts), starts, strict=True):
        if start or not found:
            found.append((start or Document(), []))
        found[-1][1].append(sentence)
    return found


def sentences(data):
    return [sentence for _, own in documents(data) for sentence in own]


def written(name, documents):
    """The bytes of an export, and what it dropped."""
    dropped = set()
    return "".join(registry.FORMATS[name].write(documents, dropped)).encode(), dropped


def edited(data, edit, *arguments, number=0):
    """The file's bytes after an edit of one sentence, and that sentence as it then reads."""
    format = format_of(data)
    start, end, context, _ = list(format.outline(data, lambda at, cause: None))[number]
    [before] = format.read([data[start:end]], [context])
    block, after = format.rewrite(data[start:end], context, before, edit(before, *arguments))
    return data[:start] + block + data[end:], after


def changed_lines(old, new):
    """The new spelling of each line that differs. The number of lines must be the same."""
    return [b.decode() for a, b in zip(old.split(b"\n"), new.split(b"\n"), strict=True) if a != b]


def problems(folder, name, data):
    """What is reported about a file that lies beside a good one, and how many of its sentences opened."""
    (folder / "good.conllu").write_bytes(b"# sent_id = good\n1\tok\t_\t_\t_\t_\t_\t_\t_\t_\n\n")
    (folder / name).write_bytes(data)
    with corpusgui.open(folder) as corpus:
        return corpus.problems, len(corpus) - 1


def schema():
    return etree.XMLSchema(etree.fromstring(files("corpusgui.resources").joinpath("corpusgui.xsd").read_bytes()))
