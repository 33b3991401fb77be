"""Kinds of XML that no preset knows. Their names say nothing, so a proposal must go by the values."""

from xml.sax.saxutils import escape, quoteattr


def rows(sentence):
    names = "word", "lemma", "pos", "head", "deprel"
    return [(n, *row) for n, row in enumerate(zip(*map(sentence.column, names), strict=True), 1)]


def tag(name, content=None, /, **attributes):
    opening = name + "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{opening}/>" if content is None else f"<{opening}>{content}</{name}>"


def lines(parts):
    return "\n" + "\n".join(parts) + "\n"


def attributes(k, s):
    return tag("aa", lines(tag("bb", e=r, a=n, d=p, c=m, b=w, f=h) for n, w, m, p, h, r in rows(s)), q=f"u{k}")


def text_and_places(k, s):
    """There are no ids: heads count from 0."""
    return tag("frase", " ".join(tag("mot", escape(w), x=m, y=p, z=int(h) - 1, v=r) for _, w, m, p, h, r in rows(s)))


def children(k, s):
    def token(n, *values):
        return tag("e", "".join(tag(f"f{i}", escape(value)) for i, value in enumerate(values)), k=n)

    return tag("satz", tag("liste", lines(token(*row) for row in rows(s))), k=f"S{k}")


def named_fields(k, s):
    def token(n, w, m, p, h, r):
        fields = {"alpha": w, "beta": m, "gamma": p, "delta": f"T{k}.{h}" if h != "0" else "none", "eps": r}
        return tag("item", "".join(tag("f", escape(v), k=name) for name, v in fields.items()), u=f"T{k}.{n}")

    return tag("row", lines(token(*row) for row in rows(s)))


def stand_off(k, s):
    tokens = (tag("x", escape(w), u=f"t{k}_{n}", p=m, q=p) for n, w, m, p, _, _ in rows(s))
    arcs = (tag("y", j=f"t{k}_{n}", i=f"t{k}_{h}", k=r) for n, _, _, _, h, r in rows(s) if h != "0")
    return tag("z", lines([tag("xs", lines(tokens)), tag("ys", lines(arcs))]), u=f"z{k}")


def pointers(k, s):
    """Both ends of an arc are in one attribute, and the root hangs on the sentence."""
    tokens = (tag("x", escape(w), u=f"t{k}.{n}", p=m, q=p) for n, w, m, p, _, _ in rows(s))
    arcs = (tag("y", k=r, o=f"#t{k}{f'.{h}' * (h != '0')} #t{k}.{n}") for n, _, _, _, h, r in rows(s))
    return tag("z", lines([*tokens, *arcs]), u=f"t{k}")


def nested(k, s):
    def below(head):
        return lines(tag("nd", below(str(n)), o=n, a=w, b=m, c=p, d=r) for n, w, m, p, h, r in rows(s) if h == head)

    return tag("baum", below("0"), k=f"b{k}")


def chunked(k, s):
    def chunk(n, own):
        tokens = (tag("pp", escape(w), a=m, b=p) for _, w, m, p, _, _ in rows(s)[own.start : own.end])
        return tag("qq", lines(tokens), i=n, j=own.head, k=own.relation)

    return tag("rr", lines(chunk(n, own) for n, own in enumerate(s.chunks[0].chunks)))


WITH_HEADS = attributes, text_and_places, children, named_fields, stand_off, pointers, nested


def document(shape, sentences):
    half = len(sentences) // 2
    parts = [shape(k, s) for k, s in enumerate(sentences, 1)]
    header = tag("kopf", lines(tag("hinweis", f"Note number {n} on this file") for n in range(3)))
    texts = tag("teil", lines(parts[:half]), k="first"), tag("teil", lines(parts[half:]), k="second")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tag("alles", lines([header, *texts])) + "\n"
