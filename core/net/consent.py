"""The one place that decides whether words from a user's texts may leave this computer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from ..errors import TopicScopeError

Recipient = Literal["wikipedia", "search"]
"""Live Wikipedia, or the paper search services. A yes for one is not a yes for the other."""

_REFUSALS: dict[Recipient, str] = {
    "wikipedia": "Live Wikipedia would be sent short phrases from these texts. Allow that with "
    '--wikipedia live (in Python, choose_provider("live")), or stay offline with --wikipedia DIR '
    "(a local index) or --wikipedia none.",
    "search": "This search would send a phrase from texts that may be unpublished. Allow that first.",
}


class NotAllowed(TopicScopeError):
    """A request was stopped before it was sent, because the user has not agreed to it."""


@dataclass(frozen=True)
class Consent:
    """What the user has answered about some particular texts. It never covers any other text.

    >>> consent = Consent.about(["My draft"]).answered("wikipedia", True)
    >>> consent.answer("wikipedia"), consent.answer("search")
    (True, None)
    >>> consent.covers(["\\nMy draft"]), consent.covers(["Another draft"])
    (True, False)
    """

    fingerprints: frozenset[int] | None
    """A hash of each text, valid within this process. None stands for whatever the caller supplies."""
    allowed: frozenset[Recipient] = frozenset()
    refused: frozenset[Recipient] = frozenset()
    may_cache: bool = True
    """Whether the questions and replies may be kept on disk."""

    @classmethod
    def about(cls, texts: Iterable[str]) -> Consent:
        """For texts that may be unpublished. Nothing is allowed yet."""
        return cls(frozenset(map(_fingerprint, texts)))

    @classmethod
    def about_draft(cls, text: str) -> Consent:
        """For a text that is never saved, so that its look-ups are not saved either."""
        return replace(cls.about([text]), may_cache=False)

    @property
    def key(self) -> str:
        """Differs for different texts. A question's widget is keyed by it, so that no answer carries over."""
        return f"{hash((self.fingerprints, self.may_cache)):x}"

    def answer(self, recipient: Recipient) -> bool | None:
        """None while the user has yet to be asked."""
        return True if recipient in self.allowed else False if recipient in self.refused else None

    def answered(self, recipient: Recipient, answer: bool | None) -> Consent:
        return replace(
            self,
            allowed=self.allowed | {recipient} if answer else self.allowed - {recipient},
            refused=self.refused | {recipient} if answer is False else self.refused - {recipient},
        )

    def covers(self, texts: Iterable[str]) -> bool:
        return self.fingerprints is None or self.fingerprints.issuperset(map(_fingerprint, texts))

    def require(self, recipient: Recipient, texts: Iterable[str] = ()) -> None:
        """Raise unless words from these texts may be sent."""
        if not (self.answer(recipient) and self.covers(texts)):
            raise NotAllowed(_REFUSALS[recipient])


def _fingerprint(text: str) -> int:
    """Stripped, since the text of a paper without a title starts with a line break."""
    return hash(text.strip())


EXPLICIT = Consent(None, frozenset(_REFUSALS))
"""The caller asked for the service by name: with a typed query, `--wikipedia live` or in a program."""
