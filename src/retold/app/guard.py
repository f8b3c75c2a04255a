"""Who may talk to the app: only a page that it served itself, at the address that it printed.

The token is the first part of every path, and not a cookie, as a browser sends a host's cookies to all its ports.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_HEADERS = {
    "Cache-Control": "no-store",  # or the browser would keep the text of a deleted check
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """`ticket` stands for the token once. A browser is started with it, as other users can read a command line."""

    def __init__(self, app: ASGIApp, token: str, ticket: str, port: int) -> None:
        self.app, self.token, self.ticket = app, token, ticket
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._answerer(scope)(scope, receive, with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self.hosts:
            return PlainTextResponse("Retold answers only at the address that it printed.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Retold does not answer other sites.", 403)
        given = scope["path"].removeprefix("/").partition("/")[0].encode()
        if secrets.compare_digest(given, self.token.encode()):
            return self.app
        if self.ticket and secrets.compare_digest(given, self.ticket.encode()):
            self.ticket = ""
            return RedirectResponse(f"/{self.token}/")
        return PlainTextResponse(
            "Open the whole address that `retold serve` printed. Each start has a new one.", 403
        )
