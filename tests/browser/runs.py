"""Following a tab's messages, to know when the server has answered them. The page shows a run only once it starts."""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


class Runs:
    def __init__(self, tab):
        self.is_requested = self.is_running = False
        tab.on("websocket", self._follow)

    @property
    def is_waiting(self):
        return self.is_requested or self.is_running

    def wait(self):
        """Until the server's next message."""
        self.socket.wait_for_event("framereceived")

    def _follow(self, socket):
        self.socket, self.is_requested, self.is_running = socket, False, False
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, frame):
        self.is_requested |= BackMsg.FromString(frame).HasField("rerun_script")

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.is_requested, self.is_running = False, True
        elif message.HasField("script_finished"):
            self.is_running = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
