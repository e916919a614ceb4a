"""What kind of publication a paper is, and whether it was retracted."""

import re
from functools import lru_cache

from .paper import Paper

# The words and codes of RIS, BibTeX, CSL, MEDLINE and the databases. A record may state several types,
# such as "Journal Article; Review", and the first here that it states is the most specific.
_STATED = {
    "review": r"(?<!book )(?<!conference )(?<!peer.)(?<!under )(?<!in )\breviews?\b|meta.?analys|short survey"
    r"|\brevis(?:ão|ión)\b",
    "conference": r"(?<!clinical )conference|proceedings|congress|meeting|symposium|\b(?:conf|cpaper)\b",
    "preprint": r"preprint|posted.content|unpublished|working paper|\bunpb\b",
    "thesis": r"thesis\b(?<!synthesis)(?<!hypothesis)|dissertation|\bthes\b",
    "chapter": r"chapter|book.?(?:section|part)|incollection|inbook|\be?chap\b",
    "report": r"(?<!case )(?<!brief )(?<!short )\breports?\b|techreport|\brprt\b",
    "book": r"\b(?:e|ed)?books?\b(?! review)|monograph",
    "article": r"article|journal|artigo|artículo|artikel|\b(?:e?jour|jfull)\b|^j$",
}
_KINDS_OF_REVIEW = (
    "systematic|scoping|literature|narrative|umbrella|rapid|integrative|critical|comprehensive|brief|short"
    "|concise|mini|updated|mapping|tutorial|realist|state.of.the.art"
)
_REVIEW = (
    rf"(?:(?:(?:{_KINDS_OF_REVIEW})[ -])+(?:review|survey of the literature)|(?:network )?meta.?analysis)\b"
)
_TITLE_OF_REVIEW = re.compile(
    rf"(?i)(?:^|[:?.(–—-] ?|\ban? |\band )(?:{_REVIEW}|(?:comprehensive|literature) survey\b)"
    r"|(?:^|[:?.(–—] ?|- )(?:an? )?(?:review(?: (?:of|on|and)\b|\W*$|:)|survey(?: on\b|\W*$))"
)
_ABSTRACT_OF_REVIEW = re.compile(
    rf"(?i)\b(?:this|the present) (?:{_REVIEW}|review\b(?! process)|survey (?:paper|article)"
    r"|(?:paper|article|chapter) (?:reviews|surveys)\b)|\bin this survey, we\b"
    rf"|\bwe (?:conducted|performed|present|provide|undertook|carried out) an? {_REVIEW}"
    r"|\bwe (?:\w+ly )?(?:review|survey) (?:the )?(?:recent|current|existing|literature|state.of.the.art)"
)
# Studies of people or of patients' records also call themselves surveys and reviews.
_PRIMARY_STUDY = re.compile(
    r"(?i)questionnaire|respondents|response rate|(?:chart|record|retrospective) review|case report"
    r"|review of \d+ (?:cases|patients)|\bprotocol for\b|review protocol"
)
_SYSTEMATIC = re.compile(r"(?i)(?:systematic|scoping) (?:literature )?review|meta.?analysis")
_RETRACTED_TITLE = re.compile(
    r"(?i)^\W*retracted(?: (?:article|chapter|paper))?\s*[:\]–—)]|[(\[]retracted(?: article\b|[)\]])"
    r"|^(?-i:RETRACTED) "
)


def work_type(stated: str, title: str = "", abstract: str = "") -> str:
    """One of WORK_TYPES or "", from a record's own words for its type, and from its text.

    A conference paper, chapter or thesis keeps its type even if it is a review, since it is cited as one.

    >>> work_type("JOUR; Conference Paper"), work_type("JOUR", "Bee dances: a systematic review")
    ('conference', 'review')
    """
    kind = stated_type(stated)
    return "review" if kind in ("", "article", "preprint") and _calls_itself_review(title, abstract) else kind


def is_review(paper: Paper) -> bool:
    """Whether a paper of any type reviews the literature."""
    return paper.work_type == "review" or _calls_itself_review(paper.title, paper.abstract)


def is_retracted(stated: str, title: str) -> bool:
    """Whether the type or the title marks a paper as retracted. A notice of retraction is not."""
    return "retracted" in stated.lower() or (
        "etracted" in title.lower() and bool(_RETRACTED_TITLE.search(title))
    )


@lru_cache(maxsize=1024)
def stated_type(stated: str) -> str:
    words = stated.lower().replace("_", " ").strip()
    return next((kind for kind, pattern in _STATED.items() if re.search(pattern, words)), "")


def _calls_itself_review(title: str, abstract: str) -> bool:
    said = (_may_say_review(title.lower()) and _TITLE_OF_REVIEW.search(title)) or (
        _may_say_review(abstract) and _ABSTRACT_OF_REVIEW.search(abstract)
    )
    if not said or _PRIMARY_STUDY.search(title):
        return False
    return bool(_SYSTEMATIC.search(f"{title} {said[0]}")) or not _PRIMARY_STUDY.search(abstract)


def _may_say_review(text: str) -> bool:
    """Spares most texts the slow patterns."""
    return "eview" in text or "urvey" in text or "a-analys" in text or "aanalys" in text or "a analys" in text
