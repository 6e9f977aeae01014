"""The baseline for scanning: import the libraries, decode a photo, and find its markers."""

import typer

app = typer.Typer()


@app.command()
def main(photo: str) -> None:
    import cv2
    import numpy as np
    from PIL import Image

    gray = cv2.cvtColor(np.asarray(Image.open(photo).convert("RGB")), cv2.COLOR_RGB2GRAY)
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    cv2.aruco.ArucoDetector(dictionary).detectMarkers(gray)


app()
