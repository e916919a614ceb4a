"""Plain text: abstracts between blank lines, a line for each paper, or a file for each paper."""

import re
from collections.abc import Sequence

from ..fields import Record
from ..reading import UnreadableFile
from ..unpack import MAX_RECORDS
from .manuscripts import from_latex, is_latex, is_manuscript, paper_record
from .parsed import Parsed

_FORMAT = "plain text"
_LONGEST_TITLE = 250
_MOST_PARAGRAPHS = 8
_DIVIDER = re.compile(r"\n(?:[^\S\n]*(?:[-=*_]{3,}[^\S\n]*)?\n)+")
_IDENTIFIER = re.compile(r"[\d\W]+|(?i:doi:|pmid:?|pmc|arxiv:)[\d.v]*|\S*(?:10\.\d{4,}/|://)\S+")
_SENTENCE_START = re.compile(
    r"\s*(?:We|Our|The|This|These|In|An?|Here|Although|While|Many|Most|Recent\w*) [a-z]"
)
_LATER_PART = re.compile(
    r"(?i)(?:(?:materials? and )?methods?|methodology|design|results?|findings|discussion|conclusions?"
    r"|interpretation|key ?words)\s*[:\n]|©|copyright\b"
)


def read_prose(text: str) -> Parsed:
    if all(_IDENTIFIER.fullmatch(word) for word in text[:2000].split()[:-1] or text.split()[:1]):
        raise UnreadableFile("it holds identifiers or links, and no text. Export the titles and abstracts.")
    if is_manuscript(text):
        record = paper_record(from_latex(text) if is_latex(text) else text)
        return Parsed("manuscript", "record", [(1, record)])
    # More blocks than this are past the limit on records, so there is no need to split further.
    blocks = [block.strip() for block in _DIVIDER.split(f"\n{text}\n", 3 * MAX_RECORDS) if block.strip()]
    if len(blocks) == 1 and _is_list(lines := [line.strip() for line in blocks[0].split("\n")]):
        blocks = lines
    return Parsed(_FORMAT, "record", list(enumerate(_pairs(blocks) or _records(blocks), 1)))


def with_a_paper_per_file(files: Sequence[Parsed]) -> list[Parsed]:
    """Where most of several text files are one paper each, take the paragraphs of the rest as one too."""
    texts = {
        position: [record for _, record in file.entries if isinstance(record, dict)]
        for position, file in enumerate(files)
        if file.format == _FORMAT
    }
    joined = list(files)
    if len(texts) > 1 and sum(map(_is_one_paper, texts.values())) > len(texts) / 2:
        for position, records in texts.items():
            if records and (_is_one_paper(records) or len(records) <= _MOST_PARAGRAPHS):
                parts = [part for record in records for part in (record["title"], record["abstract"])]
                record = {"title": parts[0], "abstract": " ".join(parts[1:])}
                joined[position] = files[position]._replace(entries=[(1, record)])
    return joined


def _is_one_paper(records: list[Record]) -> bool:
    titled = [bool(record["title"]) for record in records]
    return len(records) == 1 or (sum(titled) == 1 and titled[0] and len(records) <= _MOST_PARAGRAPHS)


def _pairs(blocks: list[str]) -> list[Record]:
    """Titles and abstracts, where short and long strictly alternate. Only then may a title end in a full stop."""
    parts = [block.split("\n", 1) for block in blocks]
    if len(blocks) % 2 == 0 and all(len(block) <= _LONGEST_TITLE for block in blocks[::2]):
        parts = [blocks[position : position + 2] for position in range(0, len(blocks), 2)]
    elif not all(len(part) == 2 and len(part[0]) <= _LONGEST_TITLE and _ends_line(*part) for part in parts):
        return []
    if any(
        len(abstract) < max(_LONGEST_TITLE, 2 * len(title)) or _LATER_PART.match(abstract)
        for title, abstract in parts
    ):
        return []
    return [{"title": title.strip("#* "), "abstract": abstract} for title, abstract in parts]


def _records(blocks: list[str]) -> list[Record]:
    records: list[Record] = []
    for block in blocks:
        first, _, rest = block.partition("\n")
        if first.strip("#*: ").lower() == "abstract":
            block, first, rest = rest, "", ""
        last = records[-1] if records else None
        if last and _LATER_PART.match(block):
            last["abstract"] += f" {block}"
        elif _is_title(first, rest):
            records.append({"title": first.strip("#* "), "abstract": rest})
        elif last and not last["abstract"]:
            last["abstract"] = block
        elif block:
            records.append({"title": "", "abstract": block})
    return records


def _is_title(line: str, following: str) -> bool:
    """Whether a line is a title, and not a sentence or the first line of a wrapped paragraph."""
    line = line.strip()
    if (
        not line
        or len(line) > _LONGEST_TITLE
        or line.endswith((".", ",", "。"))
        or line.lower().startswith("abstract:")
    ):
        return False
    if not following:
        return ". " not in line[20:]
    return _ends_line(line, following)


def _ends_line(line: str, following: str) -> bool:
    """Whether a writer ended the line: wrapping would have left it as wide as those that follow."""
    if _SENTENCE_START.match(following) and not line.rstrip().endswith((".", ":")):
        return True
    widest = max(map(len, following.split("\n")))
    wrapped = 0.9 * widest - len(following.split(None, 1)[0]) <= len(line) <= 1.15 * widest
    return not following.lstrip()[0].islower() and (not wrapped or "\n" not in following)


def _is_list(lines: list[str]) -> bool:
    """Whether each line stands alone, as titles or whole abstracts do and wrapped lines do not."""
    if len(lines) < 3 or sum(line[:1].islower() for line in lines) > len(lines) / 10:
        return False
    sentences = [line for line in lines if line.endswith(".")]
    return not sentences or len(lines) > _MOST_PARAGRAPHS or all(". " in line for line in sentences)
