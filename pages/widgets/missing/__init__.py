"""The parts of the Missing topics page."""
