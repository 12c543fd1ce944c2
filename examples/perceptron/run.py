"""Runs the perceptron on XLA, and compares it with NumPy.

    go run ./examples/perceptron | python examples/perceptron/run.py
"""
import sys

import jax
import jax.extend
import numpy as np

backend = jax.extend.backend.get_backend("cpu")
program = backend.compile_and_load(sys.stdin.read(), backend.local_devices()[:1])

random = np.random.default_rng(1)
args = [random.normal(size=s).astype(np.float32) for s in [(2, 4), (4, 8), (8,), (8, 3), (3,)]]
got = np.asarray(program.execute([jax.device_put(a, backend.local_devices()[0]) for a in args])[0])

x, w1, b1, w2, b2 = (a.astype(np.float64) for a in args)
e = np.exp(np.maximum(x @ w1 + b1, 0) @ w2 + b2)
want = e / e.sum(axis=1, keepdims=True)
np.testing.assert_allclose(got, want, atol=1e-6)
print("largest difference:", np.abs(got - want).max())
