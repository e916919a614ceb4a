"""The topics that papers and drafts leave out."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import TopicScopeError
from ..missing import draft_check as drafts
from ..missing.advice import Advice
from ..missing.advisor import COLLECTION, DEFAULT_METHOD
from ..net.consent import Consent
from ..papers.choices import Columns
from ..papers.draft_text import draft_references, read_draft
from ..papers.provenance import LIVE_WIKIPEDIA
from ..papers.unpack import Source
from ..progress import Progress, silent
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from ..wikipedia.choice import LIVE, provider_for
from .advisors import make_advisor
from .arguments import (
    LOCAL,
    Papers,
    ProviderChoice,
    as_papers,
    as_provider,
    check_count,
    check_query,
    is_file,
)
from .frames import missing_frame


class AdviceList(list[Advice]):
    """The advice for each paper, in the order given."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each missing topic, or one with a note for a paper that has none."""
        return missing_frame(self)

    def __repr__(self) -> str:
        suggestions = counted(sum(len(advice.missing) for advice in self), "missing topic")
        return f"<Advice for {counted(len(self))}: {suggestions}. See to_frame()>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def find_missing(
    papers: Papers,
    provider: ProviderChoice = LOCAL,
    query: str = "",
    background: Papers = COLLECTION,
    top: int = 10,
    *,
    method: str = DEFAULT_METHOD,
    columns: Columns | None = None,
    progress: Progress = silent,
) -> AdviceList:
    """The topics that each paper lacks against "collection", "wikipedia", a map or other papers."""
    own = papers if isinstance(papers, TopicMap) else as_papers(papers, columns).in_order
    is_named = isinstance(background, str) and not is_file(background)
    other: Any = background if is_named or isinstance(background, TopicMap) else as_papers(background).papers
    top, query = check_count("top", top), check_query(query)
    return AdviceList(make_advisor(own, as_provider(provider), query, other, method, progress).advise(top))


def check_draft(
    draft: str | os.PathLike[str],
    papers: Papers,
    provider: ProviderChoice = LOCAL,
    top: int = 10,
    *,
    progress: Progress = silent,
) -> drafts.DraftCheck:
    """What a manuscript, as a file or as text, lacks against a map or papers, and which of them it should read."""
    if not isinstance(draft, str | os.PathLike):
        raise TopicScopeError(f"A draft is a path or a string, not an object of type {type(draft).__name__}.")
    source: Source = Path(draft) if is_file(draft) else ("the draft", str(draft).encode(errors="replace"))
    text, top = read_draft(source), check_count("top", top)
    field = papers if isinstance(papers, TopicMap) else as_papers(papers).papers
    wikipedia = as_provider(provider)
    advisor = make_advisor(field, wikipedia, progress=progress)
    if wikipedia and wikipedia.name == LIVE_WIKIPEDIA:  # Look-ups for a draft stay out of the cache.
        wikipedia = provider_for(Consent.about_draft(text).answered("wikipedia", True), LIVE)
    return drafts.check_draft(advisor, text, draft_references(source), wikipedia, top)
