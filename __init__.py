"""TopicScope."""
