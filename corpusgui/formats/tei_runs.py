"""Dividing the markup of TEI sentences that are split, joined or inserted."""

from corpusgui.formats.tei_parts import ID, Parts
from corpusgui.formats.xmlpatch import Patcher, prefix_of


def half(block: bytes, frame: str, token: int, is_second: bool) -> bytes:
    """What stands before a token, or from it on. A stand-off link goes with the last thing that it points at."""
    patcher = Patcher(block, frame)
    root, parts = patcher.root, Parts.of(patcher.root)
    element = next((own for own, start, _ in parts.contractions if start == token), parts.tokens[token])
    element = next(element.iterancestors("{*}choice"), element)
    later = {own.get(ID) for own in parts.tokens[token:]}
    later.update(own.get(ID) for own, start, _ in parts.contractions + parts.spans if start >= token)
    second = patcher.split(element, root)
    wanted = second if is_second else patcher.node(root)
    for group in root.findall("{*}linkGrp"):
        links = group.findall("{*}link")
        others = [link for link in links if (link.get("target", "").rpartition("#")[2].strip() in later) != is_second]
        for link in others:
            patcher.remove(link)
        if len(others) == len(links) and (links or is_second):
            patcher.remove(group)
        elif patcher.node(group).parent is not wanted:
            patcher.move_into(group, wanted)
        if is_second and others:
            patcher.set(group, "xml:id", None)
    if is_second and b"\n" not in second.children[0].lead:
        second.children[0].lead = b""
    return patcher.result(wanted)


def merge(first: bytes, second: bytes, frame: str) -> bytes:
    patcher = Patcher(first, frame)
    root, other = patcher.root, patcher.add(second)
    groups, more = Parts.of(root).link_groups, Parts.of(other).link_groups
    own, start = patcher.node(root).children, patcher.node(other).children[0]
    start.lead = start.lead or own[-1].lead
    patcher.join(root, other)
    for group in root.findall("{*}linkGrp"):
        patcher.move_into(group, root)
    for group in more if groups else ():
        patcher.join(groups[-1], group)
    return patcher.result()


def blank(like: bytes, frame: str) -> bytes:
    patcher = Patcher(like, frame)
    root = patcher.node(patcher.root)
    patcher.set(root, "xml:id", None)
    root.children = [patcher.insert(root.children[0], "<{0}w>_</{0}w>".format(prefix_of(patcher.root)))]
    return patcher.result()
