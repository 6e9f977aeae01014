"""Running the two small networks. `python -m tools.training` makes them."""

from pathlib import Path
from threading import local

import cv2
import numpy as np

from qwixx_tools.photo.arrays import Pixels

_loaded = local()  # a network serves one thread at a time


def file_of(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.onnx")


def run(name: str, inputs: Pixels) -> Pixels:
    if not hasattr(_loaded, name):
        setattr(_loaded, name, cv2.dnn.readNetFromONNX(np.fromfile(file_of(name), np.uint8)))
    network = getattr(_loaded, name)
    network.setInput(inputs)
    return np.array(network.forward())


def chance(log_odds: Pixels) -> Pixels:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))
