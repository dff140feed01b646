"""HTTP as uvicorn speaks it, except that a request which it cannot parse gets a problem too."""

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from app.errors import Malformed
from app.routers.problems import answer_to


class Protocol(HttpToolsProtocol):
    def send_400_response(self, msg: str) -> None:
        answer = answer_to(Malformed("The request is not HTTP, or its URL is longer than 64 KB."))
        headers = [*answer.raw_headers, (b"connection", b"close")]
        lines = [STATUS_LINE[answer.status_code], *(b"%b: %b\r\n" % pair for pair in headers)]
        self.transport.write(b"".join([*lines, b"\r\n", answer.body]))
        self.transport.close()
