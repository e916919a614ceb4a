"""Which format a file is in, judged by its content."""

from charset_normalizer import from_bytes

from ..reading import UnreadableFile
from .parsed import Parsed


def parse(name: str, data: bytes, text_columns: tuple[str, ...], alone: bool) -> Parsed:
    import csv
    import io
    import json

    from ..fields import translated

    text = decoded(data)
    if text.lstrip().startswith("{"):
        lines = enumerate(text.split("\n"), 1)
        return Parsed(
            "JSON Lines", "line", ((n, translated(json.loads(line))) for n, line in lines if line.strip())
        )
    if "title" in text.partition("\n")[0].lower().split(","):
        return Parsed("CSV", "row", enumerate(map(translated, csv.DictReader(io.StringIO(text))), 2))
    return Parsed("plain text", "record", enumerate(({"abstract": part} for part in text.split("\n\n")), 1))


def decoded(data: bytes) -> str:
    match = from_bytes(data).best()
    if match is None:
        raise UnreadableFile("it is not text.")
    return str(match)
