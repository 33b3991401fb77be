"""Attributes that hold `Name=Value` pairs joined by bars, such as FEATS and MISC."""

ABSENT = "_"
"""The value of an attribute that a token does not have."""

BUNDLES = ("feats", "misc")
"""Attributes whose pairs can be searched and edited as attributes of their own."""


def pairs(bundle: str) -> dict[str, str]:
    return {name: value for name, equals, value in (p.partition("=") for p in bundle.split("|")) if equals}


def get(bundle: str, name: str) -> str:
    return pairs(bundle).get(name, ABSENT) if name in bundle else ABSENT


def put(bundle: str, name: str, value: str) -> str:
    """Set or remove one pair, leaving the others as they are. A new pair goes in alphabetical order."""
    items = [] if bundle in (ABSENT, "") else bundle.split("|")
    names = [item.partition("=")[0] for item in items]
    new = [] if value == ABSENT else [f"{name}={value}"]
    if name in names:
        at = names.index(name)
        items[at : at + 1] = new
    else:
        at = next((i for i, other in enumerate(names) if other.lower() > name.lower()), len(items))
        items[at:at] = new
    return "|".join(items) or ABSENT
