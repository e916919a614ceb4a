"""A relay on loopback between a tab and the dashboard, which a test can cut."""

import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    """Open the dashboard at `url`. Inside `with relay.cut():` the tab cannot reach it."""

    def __init__(self, port):
        self.port, self.is_cut, self.sockets = port, False, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def cut(self):
        self.is_cut = True
        while self.sockets:
            _hang_up(self.sockets.pop())
        yield
        self.is_cut = False

    def close(self):
        with self.cut():
            _hang_up(self.listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                if self.is_cut:
                    _hang_up(browser)
                    continue
                server = socket.create_connection(("127.0.0.1", self.port))
                self.sockets += [browser, server]
                for ends in ((browser, server), (server, browser)):
                    threading.Thread(target=_copy, args=ends, daemon=True).start()


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
