"""What a user should know about a collection before trusting its map."""

from collections.abc import Sequence

from ..text.messages import counted
from .paper import Paper
from .reading import FileReport

# Frequent in English abstracts, and not words of other languages.
_ENGLISH = frozenset(
    {"the", "and", "of", "with", "that", "this", "are", "which", "from", "for", "to", "were"}
)
_FOREIGN = frozenset({
    "dan", "yang", "di", "pada", "terhadap", "dalam", "der", "und", "die", "für", "von", "zur", "des", "les", "et",
    "le", "la", "du", "de", "el", "en", "y", "del", "para", "em", "da", "della", "het", "een", "och", "ve",
})  # fmt: skip
_SAMPLE = 40
_SKIPS_NAMED = 5


def notes_on(papers: Sequence[Paper], files: Sequence[FileReport]) -> tuple[str, ...]:
    notes = [file.summary for file in files if file.problem]
    notes += [_skipped_note(file) for file in files if file.skipped]
    return (*notes, *text_notes(papers))


def text_notes(papers: Sequence[Paper]) -> tuple[str, ...]:
    """Sentences on missing abstracts and on languages other than English."""
    unlinked = [paper for paper in papers if paper.topics is None]
    titles_only = sum(not paper.abstract for paper in unlinked)
    notes = []
    if titles_only and titles_only == len(papers):
        notes.append(
            "There are titles only, so the map will be sparse. For a fuller one, export the abstracts too."
        )
    elif titles_only > len(papers) / 2:
        notes.append(
            f"{titles_only:,} of {len(papers):,} papers have no abstract, and are mapped by title alone."
        )
    if _mostly_not_english(unlinked):
        notes.append(
            "Most of the text is not in English. Topics come from English Wikipedia, so many will be missed."
        )
    return tuple(notes)


def _skipped_note(file: FileReport) -> str:
    named = "; ".join(f"{skip.place} ({skip.reason})" for skip in file.skipped[:_SKIPS_NAMED])
    more = len(file.skipped) - _SKIPS_NAMED
    rest = f"; and {more:,} more" if more > 0 else ""
    return f"Skipped {counted(len(file.skipped), 'record')} of {file.name}: {named}{rest}."


def _mostly_not_english(papers: Sequence[Paper]) -> bool:
    # Sorted, so that the sample does not depend on the order of the input.
    texts = sorted(paper.abstract or paper.title for paper in papers)
    sample = texts[:: len(texts) // _SAMPLE + 1]
    return sum(_is_not_english(text[:300]) for text in sample) > len(sample) / 2


def _is_not_english(text: str) -> bool:
    if len(text.encode("latin-1", "ignore")) < len(text) / 2:
        return True
    words = text.lower().split()
    english = len(_ENGLISH.intersection(words))
    return len(_FOREIGN.intersection(words)) > english or (len(words) > 25 and not english)
