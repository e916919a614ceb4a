from tests.net.clock import clock  # noqa: F401
