"""The one kind of failure that users are meant to read."""


class TopicScopeError(Exception):
    """A failure whose message names the cause and the next step, shown without a traceback."""
