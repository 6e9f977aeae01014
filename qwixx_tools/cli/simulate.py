"""qwixx-tools simulate"""

from collections import deque

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import tell_written
from qwixx_tools.desktop.writing import with_writer
from qwixx_tools.jobs.reporting import ReportOrder, form_of
from qwixx_tools.jobs.simulating import Simulation, SimulationOrder, players_named

EXAMPLES = """
    qwixx-tools simulate --players coach,simple --games 1000
    qwixx-tools simulate --players simple,simple,simple --games 1000 --seed 7 -o games.csv
    qwixx-tools simulate --players Ann=yardstick,Bo=random --edition big-points
"""


@options.takes(
    "order",
    SimulationOrder,
    players=options.text(
        "STYLES",
        "One to five of coach, yardstick, simple, beginner, random.",
        callback=players_named,
    ),
    games=Option(metavar="N", help="How many to play."),
    seed=Option(metavar="N", help="The same seed gives the same dice."),
    edition=options.PRINTING["edition"],
    rules=Option(metavar="official|casual", help="The rule set."),
)
@options.takes("kept", ReportOrder, output=options.REPORTS["output"])
def command(order: SimulationOrder, kept: ReportOrder) -> None:
    """Let computer players play, and show the standings. -o keeps every game."""
    reports, writer = with_writer(kept, [str(order.edition)], console.note)
    with console.progress_bar("Playing") as advance:
        simulation = Simulation(order, console.note, advance)
        form = form_of(reports.output)
        drawings = simulation.drawings(reports) if reports.output and not form else ()
        if form:
            writer.write_as_it_comes(str(reports.output), simulation.report(form))
        elif drawings:
            writer.write(drawings)
        else:
            deque(simulation, 0)
    console.show(f"{line}\n" for line in simulation.standings(console.terminal()))
    if order.seed is None:
        console.tell(f"--seed {simulation.seed} plays these games again.")
    if form:
        console.tell(f"Wrote the report: {reports.output}")
    tell_written(drawings)
