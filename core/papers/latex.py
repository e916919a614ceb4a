"""LaTeX as plain text. pylatexenc knows the symbols, and is asked once for each because it is slow."""

import re
from functools import lru_cache

lazy from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

_LETTER = r"(?:\\[ij]\b|[A-Za-z])"
_ACCENTED = rf"""\\["'`^~=.](?:\{{{_LETTER}\}}|{_LETTER})|\\[cvuHkrdb]\{{{_LETTER}\}}"""
_BRACED = rf"\{{(?:{_ACCENTED}|\\[cvuHkr] {_LETTER}|\\(?:ss|ae|AE|oe|OE|aa|AA|[oOlLi]))\}}"
_ACCENT = re.compile(f"{_BRACED}|{_ACCENTED}")
# The first two choices are for ScienceDirect, which escapes the braces that protect capitals.
_MARKUP = re.compile(
    r"""\\\{(?=[A-Z]\w*\\\})|(?<=[A-Z\d])\\\}
    |\{?\\[`'^~]\}?\{\}|\\(?P<escaped>[&%$#_{}])|\\(?P<command>[A-Za-z]+)\*?|\\[\\ ,;:!]|\\[-/()\[\]]
    |\$(?P<formula>[^$\s][^$]{0,200}(?<![\s\\])|\w)\$(?!\d)|---?|``|''|(?<=[\w.])~(?=[\w\\])|[{}]""",
    re.VERBOSE,
)
_STYLES = "emph|text(?:it|bf|tt|sc|sf|sl|rm)|underline"
# Formulas come first, so that they are passed over whole.
_STYLED = re.compile(
    rf"""\$[^$]*\$|\\\(.*?\\\)|\\(?P<escaped>[&%#_])
    |(?:\\(?:{_STYLES})\{{|\{{\\(?:it|em|bf|tt|sc)\ )(?P<words>[^{{}}]*)\}}""",
    re.VERBOSE,
)
_PUNCTUATION = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " ", "\\\\": " ", "\\ ": " ", "\\,": " "}
_SYMBOLS = {"textless": "<", "textgreater": ">", "textbar": "|", "LaTeX": "LaTeX", "TeX": "TeX", "par": " "}


def with_accents(text: str) -> str:
    r"""The text with accent commands turned into letters, and all else left as it is.

    >>> with_accents(r'Erd\H{o}s and G{\"o}del on $x^2$')
    'Erdős and Gödel on $x^2$'
    """
    return _ACCENT.sub(lambda accent: _letter(accent[0]), text)


def without_styles(text: str) -> str:
    r"""The text without the italics and escapes that authors type into abstracts. Formulas stay as they are.

    >>> without_styles(r"\emph{E. coli} in 5\% of {\it R\&D}, where $\textbf{x}_1$")
    'E. coli in 5% of R&D, where $\\textbf{x}_1$'
    """
    return _STYLED.sub(_unstyled, text)


def _unstyled(markup: re.Match[str]) -> str:
    return markup["escaped"] or (markup[0] if markup["words"] is None else without_styles(markup["words"]))


def without_latex(text: str) -> str:
    r"""The text of a BibTeX field or a paragraph.

    >>> without_latex(r"{DNA} in \emph{E. coli}: 5\% of $\alpha$-helices")
    'DNA in E. coli: 5% of α-helices'
    """
    if not any(mark in text for mark in ("\\", "{", "$", "~", "--", "``")):
        return text
    return _MARKUP.sub(_shown, with_accents(text))


def _shown(markup: re.Match[str]) -> str:
    if command := markup["command"]:
        return _SYMBOLS.get(command) or _symbol(command)
    if formula := markup["formula"]:
        return without_latex(re.sub(r"(?<!\\)[_^]", "", formula))
    return markup["escaped"] or _PUNCTUATION.get(markup[0], "")


@lru_cache(maxsize=4096)
def _letter(accented: str) -> str:
    return str(LatexNodes2Text().latex_to_text(accented))


@lru_cache(maxsize=4096)
def _symbol(command: str) -> str:
    """The character that a command stands for, or nothing if it only arranges text."""
    shown = getattr(get_default_latex_context_db().get_macro_spec(command), "simplify_repl", None)
    return shown if isinstance(shown, str) and "%" not in shown else ""
