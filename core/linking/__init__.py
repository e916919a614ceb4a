"""Text to topics."""
