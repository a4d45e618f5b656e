"""This module runs the web server for as long as a table is open, and tells the host how guests can reach it."""

import contextlib
import functools
from collections.abc import Iterator

from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.host import addresses
from cardcli.saves import own_rules


@contextlib.contextmanager
def listen(table: HostedTable) -> Iterator[list[str]]:
    """Let phones in for as long as the block lasts, if the host asked for that. Yield the lines on how to join."""
    address = table.terms.web_address
    if address is None:
        yield []
        return

    # These need the `host` extra, whose absence is reported before this runs.
    from cardcli.cli.hosting.web.phone import serve_phone
    from cardcli.cli.hosting.web.qr_code import draw_posters
    from cardcli.cli.hosting.web.web_table import WebTable
    from cardcli.host.web_server import WebServer

    with (
        contextlib.closing(WebTable(table)) as web_table,
        WebServer(address, table.code_check, functools.partial(serve_phone, web_table)) as server,
    ):
        host_and_port = addresses.format_address(addresses.likeliest_address(address), server.port)
        # A browser never sends what follows a #, so a chat that fetches the link to preview it takes no seat.
        url = f"http://{host_and_port}/#{table.code_check.code}"
        table.draw_posters = functools.partial(draw_posters, url)
        yield [
            f"{own_rules.heading(table.rules)}. Friends join in a browser, on the same network:",
            f"Open: {url}",
            *addresses.describe_addresses(address, "--web"),
        ]
