"""qwixx-tools simulate"""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import tell_written
from qwixx_tools.cli.taking import takes
from qwixx_tools.desktop.reporting import with_writer
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.reporting import ReportOrder, form_of
from qwixx_tools.jobs.scoring import score
from qwixx_tools.jobs.simulating import Simulation, SimulationOrder, players_named
from qwixx_tools.named_bytes import NamedBytes

EXAMPLES = """
    qwixx-tools simulate --players coach,simple --games 1000
    qwixx-tools simulate --players simple,simple,simple --games 1000 --seed 7 -o games.csv
    qwixx-tools simulate --players Ann=yardstick,Bo=random --edition big-points
"""

_MORE_THAN_A_PDF_HOLDS = 2001  # games


@takes(
    "order",
    SimulationOrder,
    games=Option(metavar="N", help="How many to play."),
    seed=Option(metavar="N", help="The same seed gives the same dice."),
    edition=options.PrintEdition,
    rules=Option(metavar="official|casual", help="The rule set."),
)
@takes("kept", ReportOrder, output=options.REPORTS["output"])
def command(
    order: SimulationOrder,
    kept: ReportOrder,
    players: Annotated[
        str,
        Option(metavar="STYLES", help="One to five of coach, yardstick, simple, beginner, random."),
    ],
) -> None:
    """Let computer players play, and show the standings. -o keeps every game."""
    reports, writer = with_writer(kept, [str(order.edition)], console.note)
    with console.progress_bar("Playing") as advance:
        simulation = Simulation(players_named(players), order, console.note, advance)
        drawings: Sequence[NamedBytes] = ()
        if form := form_of(reports.output):
            writer.write_as_it_comes(str(reports.output), simulation.report(form))
        elif reports.output:
            games = list(islice(simulation, _MORE_THAN_A_PDF_HOLDS))
            writer.write(drawings := score(games, reports, ReadOptions(note=console.note)).files)
        else:
            deque(simulation, 0)
    console.show(f"{line}\n" for line in simulation.standings(console.terminal()))
    if order.seed is None:
        console.tell(f"--seed {simulation.seed} plays these games again.")
    if form:
        console.tell(f"Wrote the report: {reports.output}")
    tell_written(drawings)
