"""Draws pictures of dice, and trains the camera reader's two networks on them.

    pip install -e '.[train]'
    python -m training --minutes 82

That replaces finder.onnx and reader.onnx in hilo_device/vision. The supplied pair came from one
such run, with seed 1 and 27,000 steps, in 75 CPU minutes. A slower machine fits fewer steps into
those minutes, so score a new pair with `benchmarks.photos` before keeping it.
"""
