"""What to ask a provider of Wikipedia about a collection."""

from ..progress import Progress
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Provider


def consult(provider: Provider, tokens: Tokens, query: str, progress: Progress) -> Encyclopedia:
    return provider.consult(tokens, query, progress)
