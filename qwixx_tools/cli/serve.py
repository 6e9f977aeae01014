"""qwixx-tools serve"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.extras import require
from qwixx_tools.problems import Problem

EXAMPLES = """
    qwixx-tools serve
    qwixx-tools serve --lan
    qwixx-tools serve --port 9000 --data club/
"""


def command(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8765,
    data: options.Data = None,
    lan: Annotated[
        bool, Option("--lan", help="Let in the phones on your network that scan the QR code.")
    ] = False,
    new_link: Annotated[
        bool, Option("--new-link", help="Shut out every link and QR code given out before.")
    ] = False,
) -> None:
    """Keep score in a browser, here or on everyone's phones."""
    require("web")
    from qwixx_tools.web.server import Server, qr_lines

    with Server(port, None if data is None else Path(data), lan, new_link) as server:
        console.show_line(f"Games are kept in {server.file}")
        console.show_line(f"On this computer, as the host: {server.host_link}")
        if lan and server.join_links:
            console.show_line(f"For phones on this network: {' or '.join(server.join_links)}")
            blocks = "utf" in (sys.stdout.encoding or "").lower()
            console.show(qr_lines(server.join_links[0], console.terminal().color, blocks))
            console.show_line("If a phone cannot scan this, use Invite on the page.")
        elif lan:
            console.note(Problem("no_network"))
        else:
            console.show_line("To let phones join, start it with --lan.")
        console.show_line("Stop it with Ctrl-C.")
        server.run()
