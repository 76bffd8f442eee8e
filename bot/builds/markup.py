"""A build as a forum, a wiki or a spreadsheet gives it, reduced to plain rows with tabs."""

import csv
import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from protocol.catalogue import spelling

COLUMNS = {
    "supply": "supply sup food pop population psi supplycount supplyused",
    "time": "time timing clock gametime timestamp start starttime when timemss timemmss times",
    "action": "action actions name unit units building structure order step what item build task "
    "unitbuilding buildingunit unitstructure buildorder upgrade",
    "count": "count qty quantity amount",
}
TAGS = "table|thead|tbody|tr|td|th|list|ul|ol|li|b|i|u|em|strong|span|div|p|a|br|pre|code|url"
TAGS += "|quote|spoiler|color|size|font|center|indent|h[1-6]|big|small|blue|red|green"


def _tag(names: str) -> str:
    return rf"[\[<](?:{names})(?:[= /][^\[\]<>\n]{{0,200}})?[\]>]"


# Each of these is one row, though it may run over several lines.
WRAPPED = re.compile(
    rf'{_tag("tr")}.{{0,2000}}?{_tag("/tr")}|(?<=[,;\t])"(?:[^"]|""){{0,2000}}"(?=[,;\t]|$)',
    re.I | re.S | re.M,
)
NEXT_ROW = re.compile(rf"\[\*\]|{_tag('/tr|li|br')}", re.I)
REWRITES = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"\x1b\[[\d;]*m|~~.*?~~|https?://[^\s)\]]+", ""),
        (r"\|\| *\d+ +~?\d+:\d\d +[a-z].*", ""),  # The opponent's half of Warroom's own table.
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1"),
        (r"\[([^\[\]]*)\]\(\)", r"\1"),  # A link, now without its address.
        (_tag("/td|/th"), "\t"),
        (_tag(f"/?(?:{TAGS})"), ""),
        (r"^ *(?:[>•·◦▪‣]+|[-*+–—] |\\-) *", ""),
        (r"\*(?!\d)|\*\*|`|'''|__|\\|[\u200b-\u200f\ufeff]", ""),
        (r"^ *[|│┃]", ""),
        (r"[|│┃]", "\t"),
        (r"\b1(?:899|90[04])-\d\d-\d\d[ T]", ""),  # The date that spreadsheets give a bare time.
    )
]
SCIENTIFIC = re.compile(r"\b\d(?:\.\d+)?e\+0?\d\b", re.I)
NUMBERED = re.compile(r'\s*(?:step |[#("])?(\d{1,3})(?:([.)])(?!\d)|"?(?=[\s,;]|: ))', re.I)


class Row(NamedTuple):
    line: int
    text: str


def rows_of(text: str) -> list[Row]:
    """Without blank rows, rules, headers and list numbers."""
    return _unnumbered(list(_by_header(list(_plain_rows(text)))))


def _plain_rows(text: str) -> Iterator[Row]:
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFKC", text))
    text = WRAPPED.sub(lambda row: row[0].replace("\n", "\v"), text)
    number = 1
    for line in text.split("\n"):
        for row in NEXT_ROW.split(line.replace("\v", " ")):
            row = html.unescape(row).replace("\xa0", " ")
            for pattern, replacement in REWRITES:
                row = pattern.sub(replacement, row)
            row = SCIENTIFIC.sub(lambda number: f"{float(number[0]):g}", row)
            if any(map(str.isalnum, row)) and not row.startswith("sep="):
                yield Row(number, row)
        number += 1 + line.count("\v")


def _by_header(rows: list[Row]) -> Iterator[Row]:
    """Under a header, each figure is marked for what it is, and other columns are left out."""
    delimiter, roles = "", list[str | None]()
    for row in rows:
        if header := _header(row.text):
            delimiter, roles = header
        elif not roles or len(cells := _cells(row.text, delimiter)) < 2:
            yield row
        else:
            if len(cells) > len(roles) and roles[-1] == "action":  # Its commas were not quoted.
                cells[len(roles) - 1 :] = [", ".join(cells[len(roles) - 1 :])]
            known = [_marked(role, cell) for role, cell in zip(roles, cells, strict=False) if role]
            yield Row(row.line, "\t".join(known) if any(known) else f"# {row.text}")


def _header(text: str) -> tuple[str, list[str | None]] | None:
    for delimiter in "\t;,":
        words = [spelling(cell).lower() for cell in _cells(text, delimiter)]
        roles = [next((r for r in COLUMNS if word in COLUMNS[r].split()), None) for word in words]
        if roles.count("action") > 1 and "step" in words:  # Then that one numbers them.
            roles[words.index("step")] = None
        if "action" in roles and {"supply", "time"} & set(roles):
            return delimiter, roles
    return None


def _cells(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _marked(role: str, cell: str) -> str:
    if role == "time" and (dotted := re.fullmatch(r"(\d\d?)[.,]([0-5]\d)", cell)):
        return f"{dotted[1]}:{dotted[2]}"
    if whole := re.fullmatch(r"(\d+)(?:[.,]0+)?", cell):
        return {"supply": "{} supply", "time": "{}s", "count": "x{}"}.get(role, "{}").format(
            whole[1]
        )
    return cell


def _unnumbered(rows: list[Row]) -> list[Row]:
    """A number at the start of a row is its supply, unless the rows count up from one."""
    marks = [NUMBERED.match(row.text) for row in rows]
    counted = "".join(f" {mark[1]} " for mark in marks if mark)
    counts_up, last = " 1  2  3 " in counted, 0
    plain = []
    for row, mark in zip(rows, marks, strict=True):
        if mark and (mark[2] or counts_up) and int(mark[1]) in (0, 1, last + 1):
            row, last = Row(row.line, row.text[mark.end() :]), int(mark[1])
        plain.append(row)
    return plain
