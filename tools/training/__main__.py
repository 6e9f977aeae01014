"""Train the photo reader's networks.

    pip install torch onnx
    python -m tools.training

It makes both from nothing, in about 75 minutes and 15 GB on two cores that have bfloat16. It draws
its pads in the typefaces that it finds: see docs/figures.md. The seeds here are never used for
measuring.
"""

from multiprocessing import Pool, Process

import torch

from tools.training import finder, judge
from tools.training.examples import batch_of_examples

BATCHES = 800

if __name__ == "__main__":
    torch.set_num_threads(1)  # two networks at once keep two cores busier than one does
    with Pool() as pool:
        batches = pool.map(batch_of_examples, range(BATCHES), 1)
    sheets, crops = (
        [one for batch in part for one in batch] for part in zip(*batches, strict=True)
    )
    beside = Process(target=finder.train, args=(crops,))
    beside.start()
    judge.train(sheets)
    beside.join()
