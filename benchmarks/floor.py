"""The baseline for printing: a Typer command that saves 100 blank pages with reportlab."""

import typer

app = typer.Typer()


@app.command()
def main(pages: int = 100) -> None:
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas("floor.pdf")
    for _ in range(pages):
        canvas.showPage()
    canvas.save()


app()
