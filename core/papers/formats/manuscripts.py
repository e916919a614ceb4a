"""The parts of a whole paper, and its text without markup."""

import re

from ..clean import plain_text
from ..fields import Record
from ..latex import without_latex

_NUMBER = r"[ \t#*]*(?:(?:\d{1,2}|[IVX]{1,4})\.?[ \t]+)?"
_ABSTRACT = re.compile(
    r"(?im)^[ \t#*]*(?:a ?b ?s ?t ?r ?a ?c ?t|summary)[ \t*]*(?:[:.—–]|-\s|$)|^(?-i:ABSTRACT) "
)
_AFTER_ABSTRACT = re.compile(
    rf"(?im)^{_NUMBER}(?:introduction[ \t*]*$|(?:key ?words|index terms)\s*[:—–.\n-]|ccs concepts)"
    r"|^[ \t#]*(?:1|I)\.?[ \t]+(?-i:[A-Z])[A-Za-z ]{3,30}$"
)
_INTRODUCTION = re.compile(rf"(?im)^{_NUMBER}introduction[ \t*]*$")
_REFERENCES = re.compile(
    rf"(?im)^{_NUMBER}(?:references(?: and notes| cited)?|reference list|bibliography|works cited"
    r"|literature cited)[ \t*:]*$"
)
_APPENDIX = re.compile(r"(?im)^[ \t#*]*(?:appendix|appendices|supplementary material)\b.{0,80}$")
_LONGEST_ABSTRACT = 5000
_LONGEST_TITLE = 300

_LATEX = re.compile(r"\\(?:documentclass|begin\{(?:document|abstract)\}|(?:sub)*section\*?\{)")
_LATEX_BIBLIOGRAPHY = re.compile(r"(?s)\\begin\{thebibliography\}(?:\{\w*\})?(.*?)\\end\{thebibliography\}")
_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_NOT_PROSE = re.compile(
    rf"""\\begin\{{(thebibliography|equation|align|gather|multline|eqnarray|displaymath|tabular|tabularx|verbatim
        |lstlisting|minted|tikzpicture|algorithmic|comment)(\*?)\}}.*?\\end\{{\1\2\}}
    |\$\$.*?\$\$|(?<!\\)\\\[.*?\\\]|\\(?:re)?newcommand\*?(?:{_ARGUMENT}|\\\w+)(?:\[\d\])?{_ARGUMENT}
    |\\(?:[a-zA-Z]*cite[a-z]*|[a-zA-Z]*ref|label|url|includegraphics|input|include|bibliography(?:style)?
        |usepackage|documentclass|author|affiliation|address|email|thanks|date|[vh]space|begin|end)
        \*?(?:\[[^\]]*\])*{_ARGUMENT}(?:\[[^\]]*\])?""",
    re.DOTALL | re.VERBOSE,
)


def is_manuscript(text: str) -> bool:
    """Whether a text is one whole paper, by its markup or its sections."""
    introductions, references = len(_INTRODUCTION.findall(text)), len(_REFERENCES.findall(text))
    abstracts = len(re.findall(r"(?im)^[ \t#*]*abstract\b", text))
    sections = (introductions, references, abstracts)
    return is_latex(text) or (max(sections) == 1 and sum(sections) > 1)


def is_latex(text: str) -> bool:
    return bool(_LATEX.search(text))


def from_latex(source: str) -> str:
    """The title, headings and prose of a LaTeX source."""
    source = re.sub(r"(?<!\\)%.*", "", source)
    preamble, begin, body = source.partition(r"\begin{document}")
    title = re.search(rf"\\title(?:\[[^\]]*\])?({_ARGUMENT})", source)
    body = (body if begin else preamble).partition(r"\end{document}")[0]
    if title:
        body = f"{' '.join(title[1].split())}\n\n{body.replace(title[0], '')}"
    body = re.sub(rf"\\(?:(?:sub)*section|chapter|paragraph)\*?({_ARGUMENT})", r"\n\n\1\n\n", body)
    return without_latex(_NOT_PROSE.sub("", body.replace(r"\begin{abstract}", "\n\nAbstract\n\n")))


def without_references(text: str) -> str:
    start, end = _reference_span(text)
    return text[:start] + text[end:]


def references_of(text: str) -> str:
    """The reference list of a text or a LaTeX source, or "" if it has none."""
    if bibliography := _LATEX_BIBLIOGRAPHY.search(text):
        return without_latex(re.sub(r"(?<!\\)%.*", "", bibliography[1])).strip()
    start, end = _reference_span(text)
    return text[start:end].partition("\n")[2].strip()


def _reference_span(text: str) -> tuple[int, int]:
    """The list is the last part so headed, since a table of contents names it too. An appendix ends it."""
    headings = list(_REFERENCES.finditer(text))
    if not headings:
        return len(text), len(text)
    appendix = _APPENDIX.search(text, headings[-1].end())
    return headings[-1].start(), appendix.start() if appendix else len(text)


def paper_record(text: str, title: str = "") -> Record:
    """A paper's title and abstract. Without a marked abstract, its opening stands in."""
    text = without_references(text).strip()
    first_line, _, rest = text.partition("\n")
    is_title = len(first_line) <= _LONGEST_TITLE and not _ABSTRACT.match(first_line)
    if not title and is_title and rest.strip():
        title = first_line.strip("# ")
    if heading := _ABSTRACT.search(text, 0, 3 * _LONGEST_ABSTRACT):
        text = text[heading.end() :].lstrip()
        if end := _AFTER_ABSTRACT.search(text, 1):
            text = text[: end.start()]
    abstract = plain_text(text[: 2 * _LONGEST_ABSTRACT]).removeprefix(plain_text(title)).strip()
    if len(abstract) > _LONGEST_ABSTRACT:
        abstract = abstract[: abstract.rfind(". ", 0, _LONGEST_ABSTRACT) + 1 or _LONGEST_ABSTRACT]
    return {"title": title, "abstract": abstract}
