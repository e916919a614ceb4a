"""What a user should know about a collection before trusting its map."""

from collections import Counter
from collections.abc import Sequence

from ..text.messages import counted
from .language_names import ENGLISH, OTHER, language_of
from .paper import Paper
from .reading import FileReport

LONE_DOCUMENT = (
    "One document makes no map: topics are ranked by the papers that share them, so their order here "
    "means little. Add more papers. If this text holds several, put a blank line between them."
)
TITLES_ONLY = "There are titles only, so the map will be sparse. For a fuller one, export the abstracts too."

_SKIPS_NAMED = 5
_LANGUAGES_NAMED = 4
_NOTABLE_SHARE = 0.02


def notes_on(papers: Sequence[Paper], files: Sequence[FileReport]) -> tuple[str, ...]:
    notes = [file.summary for file in files if file.problem]
    notes += [_skipped_note(file) for file in files if file.skipped]
    notes += [note for file in files for note in file.notes]
    return (*notes, *text_notes(papers))


def text_notes(papers: Sequence[Paper]) -> tuple[str, ...]:
    """Sentences on a lone document, missing abstracts, unused abstracts, and languages other than English."""
    unlinked = [paper for paper in papers if paper.topics is None]
    titles_only = sum(not paper.abstract for paper in unlinked)
    notes = []
    if len(papers) == 1:
        notes.append(LONE_DOCUMENT)
    if titles_only and titles_only == len(papers):
        notes.append(TITLES_ONLY)
    elif titles_only > len(papers) / 2:
        notes.append(
            f"{titles_only:,} of {len(papers):,} papers have no abstract, and are mapped by title alone."
        )
    if unused := sum(bool(paper.abstract) for paper in papers if paper.topics is not None):
        notes.append(
            f"For {counted(unused)}, the `topics` list was used in place of the abstract. "
            "To find the topics in the abstracts, read no column as topics (--column topics=)."
        )
    return (*notes, *_language_notes(unlinked))


def _skipped_note(file: FileReport) -> str:
    named = "; ".join(f"{skip.place} ({skip.reason})" for skip in file.skipped[:_SKIPS_NAMED])
    more = len(file.skipped) - _SKIPS_NAMED
    rest = f"; and {more:,} more" if more > 0 else ""
    return f"Skipped {counted(len(file.skipped), 'record')} of {file.name}: {named}{rest}."


def _language_notes(papers: Sequence[Paper]) -> list[str]:
    languages = Counter(language_of(paper.abstract or paper.title) for paper in papers)
    foreign = len(papers) - languages.pop(ENGLISH, 0)
    if foreign <= _NOTABLE_SHARE * len(papers):
        return []
    ranked = sorted(languages.keys() - {OTHER}, key=lambda language: (-languages[language], language))
    named = ", ".join(f"{languages[language]:,} in {language}" for language in ranked[:_LANGUAGES_NAMED])
    which = f"{foreign:,} of {counted(len(papers))} {'is' if foreign == 1 else 'are'} not in English"
    which += f" ({named})" if named else ""
    return [f"{which}. Topics are found in English text, so those in other languages will be missed."]
