"""Numbers, catalogue entries, directives and anyone's text in a sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from protocol.advice import Directive, Expansion, LeftOut, Value
from protocol.catalogue import PRODUCTS, UNITS, Product
from protocol.clock import seconds

IRREGULAR = {"Colossus": "Colossi", "Larva": "Larvae", "Nexus": "Nexuses", "Phoenix": "Phoenixes"}


def printable(text: str) -> str:
    """With a space for whatever a terminal would act on."""
    return "".join(each if each.isprintable() else " " for each in text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def plural(product: Product) -> str:
    title = product.title
    if title in IRREGULAR:
        return IRREGULAR[title]
    if title.endswith(("Templar", "Archives")):
        return title
    if title.endswith(("ry", "ty", "my")):
        return f"{title[:-1]}ies"
    if title.endswith(("ss", "ch")):
        return f"{title}es"
    return title if title.endswith("s") else f"{title}s"


def several(number: int, product: Product) -> str:
    """As in "an Immortal" or "3 Stalkers"."""
    if number != 1:
        return f"{number} {plural(product)}"
    vowel = product.title[0] in "AEIOU" or product.title == "SCV"
    return f"{'an' if vowel else 'a'} {product.title}"


def count_of(products: Iterable[Product], *, most: int = 3) -> str:
    """Commonest first, as in "6 Zerglings, 2 Roaches and a Queen"."""
    listed = list(products)
    by_title = {product.title: product for product in listed}
    counts = Counter(product.title for product in listed).most_common()
    parts = [several(number, by_title[title]) for title, number in counts[:most]]
    if rest := sum(number for _, number in counts[most:]):
        parts.append(f"{rest} more")
    return joined(parts)


def dearest_first(counts: Mapping[str, int], *, most: int = 3) -> str:
    """Units by name, so that a lost Nexus is not hidden behind Zerglings."""
    names = sorted(counts, key=lambda name: -counts[name] * UNITS[name].value)
    named = names if len(names) <= most + 1 else names[:most]
    parts = [several(counts[name], UNITS[name]) for name in named]
    if rest := sum(counts[name] for name in names[len(named) :]):
        parts.append(f"{rest} more")
    return joined(parts)


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:]))) or "nothing"


def about(amount: float) -> str:
    """An estimate, to no more digits than it deserves."""
    return f"{round(amount, -2 if amount >= 2000 else -1):,.0f}"


def duration(loops: float) -> str:
    minutes, rest = divmod(round(seconds(loops)), 60)
    if minutes < 2:
        return f"{minutes * 60 + rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"one {noun}"
    return f"{number} {noun}{'es' if noun.endswith('ch') else 's'}"


def describe(directive: Directive, *, brief: bool = False) -> str:
    """`brief` uses shorter words, for one line of a terminal."""
    favour, research, stay = (
        ("more", "get", "no new base") if brief else ("favour", "research", "do not expand")
    )

    def title(name: str) -> str:
        return PRODUCTS[name].title if name in PRODUCTS else name

    units = [plural(PRODUCTS[name]) if name in PRODUCTS else name for name in directive.units]
    parts = [
        directive.stance,
        units and f"{favour} {' and '.join(units)}",
        directive.build and f"build {title(directive.build)}",
        directive.upgrade and f"{research} {title(directive.upgrade)}",
        directive.expand and ("expand" if directive.expand is Expansion.NOW else stay),
        directive.workers is not None and f"{directive.workers} workers",
        *(_describe_extra(name.replace("_", " "), each) for name, each in directive.extra.items()),
    ]
    return ", ".join(str(part) for part in parts if part) or "carry on"


def _describe_extra(name: str, value: Value) -> str:
    return name if value is True else f"no {name}" if value is False else f"{name} {value}"


def describe_left_out(parts: Iterable[LeftOut]) -> str:
    """As in "left out build: Zealot is not a structure". Empty if nothing was."""
    listed = "; ".join(f"{each.field}: {each.why}" for each in parts)
    return listed and f"left out {listed}"
