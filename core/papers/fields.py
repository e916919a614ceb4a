"""What each vendor calls our fields. Where a record has several of the names, the earliest listed wins."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

Record = dict[str, Any]
"""Our field names, each with a text, a number or a list as the file had it."""

FIELD_LABELS = {
    "title": "title", "abstract": "abstract", "year": "year", "authors": "authors", "venue": "venue", "doi": "DOI",
    "url": "address", "citations": "citations", "type": "type", "retracted": "retraction", "id": "id",
    "open_access_url": "open access address", "topics": "topics",
}  # fmt: skip
"""The fields for which a user can choose a column, and what reports call them."""

_NAMES = {
    # Columns, JSON keys, BibTeX fields, XML elements, and the labels of field-per-line exports.
    "words": {
        "id": "id | paper id | document id | doc id | record id | (internal) id | key | eid | lens id"
        " | publication id | ut (unique wos id) | pmid | pubmed id | medline pmid | entrez uid | arxiv id",
        "title": "title | article title | document title | item title | paper title | primary title"
        " | title (primary) | title of paper | title of article | english title | title (english) | dc:title"
        " | display name | ti | t1 | atl | titles | original title | translated title | titel | titre"
        " | título | titolo | tytuł | başlık | judul | otsikko | tittel | název | название | заголовок"
        " | 标题 | 题名 | 篇名 | 题目 | 標題 | title-题名 | タイトル | 論文名 | 제목 | 논문명",
        "abstract": "abstract | abstract note | abstract text | abstracts | paper abstract | article abstract"
        " | english abstract | abstract (english) | ab | n2 | abstract inverted index | dc:description"
        " | original abstract | summary | zusammenfassung | kurzfassung | résumé | resumen | resumo"
        " | riassunto | samenvatting | streszczenie | abstrakt | abstrak | özet | sammanfattning | sammendrag"
        " | tiivistelmä | аннотация | 摘要 | summary-摘要 | 抄録 | 要旨 | 초록",
        "year": "year | publication year | pub year | published year | year published | year of publication"
        " | py | yr | issued | publication date | date published | pub date | published | date of publication"
        " | published print | short details | cover date | prism:cover date | first publication date | jahr"
        " | erscheinungsjahr | année | año | ano | anno | jaar | rok | yıl | tahun | år | год | 年 | 年份"
        " | year-年 | 出版年 | 발행연도 | date | datum | fecha",
        "authors": "authors | author | author/s | author(s) | author names | author string | author full names"
        " | authorships | authorships.author.display name | authorships.raw author name | creators | creator"
        " | dc:creator | contributors | au | autor | autoren | autores | auteur | auteurs | autori | авторы"
        " | 作者 | author-作者 | 著者 | 저자",
        "venue": "journal | journal title | source title | source title/anthology title"
        " | journal/book | journal name | journal info"
        " | container title | publication title | pub title | secondary title | prism:publication name | venue"
        " | book title | primary location.source.display name | primary location | publication | jtl | so"
        " | jn | source | zeitschrift | revue | revista | rivista | fonte | fuente | quelle | source-文献来源",
        "doi": "doi | item doi | prism:doi | digital object identifier | di | do | electronic resource num"
        " | doi link | external ids | identifiers",
        "url": "url | link | article url | external url | document url | primary location.landing page url"
        " | plink | dimensions url | pdf link | full text link",
        "open_access_url": "open access url | open access.oa url | open access pdf | open access",
        "citations": "citations | cited by | cited by count | citation count | times cited | cites"
        " | times cited, all databases | times cited, wos core | article citation count | citing works count"
        " | is referenced by count | tc",
        "retracted": "retracted | is retracted",
        "type": "document type | publication type | publication types | pub type list | item type | content type"
        " | reference type | work type | subtype description | type | document identifier | dt"
        " | tipo | typ",
        "topics": "topics",
        "note": "note | notes",
    },
    "RIS": {
        "id": "ID",
        "title": "TI | T1 | TT | CT | ST | BT",
        "abstract": "AB | N2",
        "year": "PY | Y1 | DA | YR",
        "authors": "AU | A1",
        "venue": "JF | T2 | JO | JA | J2",
        "doi": "DO | DI | DOI | L3",
        "url": "UR | L2 | LK",
        "citations": "TC",
        "type": "TY | M3 | PT",
        "note": "N1",
    },
    "MEDLINE": {
        "id": "PMID | UI",
        "title": "TI | BTI | TT",
        "abstract": "AB | OAB",
        "year": "DP | YR",
        "authors": "FAU | AU | CN",
        "venue": "JT | TA | JN | SO",
        "doi": "AID | LID | DO",
        "type": "PT",
    },
    "Web of Science": {
        "id": "UT",
        "title": "TI | FT",
        "abstract": "AB",
        "year": "PY | EA | PD",
        "authors": "AF | AU",
        "venue": "SO",
        "doi": "DI",
        "citations": "TC | Z9",
        "type": "DT | PT",
    },
    "EndNote": {
        "title": "T",
        "abstract": "X",
        "year": "D | 8",
        "authors": "A",
        "venue": "J | B",
        "doi": "R",
        "url": "U",
        "type": "0 | 9",
    },
    "RefWorks": {
        "id": "ID",
        "title": "T1",
        "abstract": "AB",
        "year": "YR | FD",
        "authors": "A1",
        "venue": "JF | JO | T2",
        "doi": "DO",
        "url": "UL | LK",
        "type": "RT",
    },
}

# Names that may hold the text of a table that has no abstract column.
TEXT_NAMES = ("text", "fulltext", "content", "body", "description", "snippet", "document")
# Names that people also give to columns of their own, so that any clearer header comes first.
VAGUE_NAMES = frozenset({"summary", "date", "datum", "fecha", "source", "publication", "type"})
# Words by which a header says that it holds something about a field, and not the field itself.
_ASIDES = re.compile(
    r"(?:keyword|affiliation|address|e?mail|note|comment|score|decision|screen|language|length|countr|reference"
    r"|patent|added|modifi|updat|access|creat(?:ed|ion)|export|retriev|search|quer|birth|follow|abbrev|short|serie"
    r"|session|track|job|editor|fund|grant)\w*|per"
)
_REMARK = re.compile(r"(?<=.)(?:\(.*?\)|\[.*?\]|（.*?）)")
_SHORTEST_STEM, _LONGEST_WORD = 5, 40
_TAGS = frozenset({"ti", "ab", "au", "so", "jn", "di", "do", "tc", "dt", "py", "ar", "key"})


def normal_name(name: str) -> str:
    """A field's name without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).casefold())


@lru_cache(maxsize=4096)
def meaning(name: str, vocabulary: str = "words") -> tuple[int, str] | None:
    """The rank of a name among its synonyms, and our field for it."""
    return _meanings(vocabulary).get(normal_name(name))


@lru_cache(maxsize=4096)
def header_meaning(header: str, vocabulary: str = "words") -> tuple[int, str] | None:
    """The meaning of a header as it stands, or else without its remarks in brackets.

    >>> header_meaning("Abstract (max. 250 words)")
    (0, 'abstract')
    """
    return meaning(header, vocabulary) or meaning(_REMARK.sub("", header), vocabulary)


@lru_cache(maxsize=4096)
def hinted_fields(header: str) -> frozenset[str]:
    """The fields whose names occur among a header's words. Its cells must then bear one out.

    >>> sorted(hinted_fields("Ano de Publicação")), sorted(hinted_fields("Date added"))
    (['year'], [])
    """
    words = [] if is_aside(header) else _words(header)
    found = (_meanings("words").get(name) for word in words for name in _word_and_endings(word))
    return frozenset(field for _, field in filter(None, found))


def is_aside(header: str) -> bool:
    """Whether a header names something beside the paper's own fields, as "Date added" does."""
    return any(map(_ASIDES.fullmatch, _words(header)))


def _words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", _REMARK.sub(" ", header)))
    return [normal_name(word) for word in re.findall(r"[^\W\d_]+", spaced)]


def _word_and_endings(word: str) -> list[str]:
    """Compounds such as "Studientitel" and "论文标题" count. Two-letter tags do not: "do" is also a word."""
    endings = (word[start:] for start in range(1, min(len(word), _LONGEST_WORD)))
    return [word] * (word not in _TAGS) + [
        end for end in endings if len(end) >= _SHORTEST_STEM or not end.isascii()
    ]


@lru_cache(maxsize=1024)
def known_names(names: tuple[str, ...], vocabulary: str = "words") -> tuple[tuple[str, str], ...]:
    """The names that we use, best first, each with our field."""
    ranked = sorted((found, name) for name in names if (found := meaning(name, vocabulary)))
    return tuple((name, field) for (_, field), name in ranked)


def fields_among(names: Iterable[str], vocabulary: str = "words") -> set[str]:
    return {found[1] for name in names if (found := meaning(name, vocabulary))}


def translated(entry: Mapping[str, Any], vocabulary: str = "words") -> Record:
    """An entry under our field names.

    >>> translated({"Abstract Note": "Bees dance.", "Document Title": "Bees", "Volume": "3"})
    {'abstract': 'Bees dance.', 'title': 'Bees'}
    """
    record: Record = {}
    for name, field in known_names(tuple(entry), vocabulary):
        value = entry[name]
        if field not in record and value is not None and value != "":
            record[field] = value
    return record


@lru_cache
def _meanings(vocabulary: str) -> dict[str, tuple[int, str]]:
    return {
        normal_name(name): (rank, field)
        for field, names in _NAMES[vocabulary].items()
        for rank, name in enumerate(names.split("|"))
    }
