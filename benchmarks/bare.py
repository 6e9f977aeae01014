"""The baseline for reading: a Typer command that does nothing."""

import typer

app = typer.Typer()


@app.command()
def main(count: int = 1) -> None:
    pass


app()
