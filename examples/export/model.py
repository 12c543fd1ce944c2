"""Writes model.jax: a small classifier with made-up weights, for a batch of any size."""

import jax
import jax.numpy as jnp
import numpy as np

w1, w2 = np.sin(np.arange(32, dtype=np.float32)).reshape(8, 4), np.cos(np.arange(24, dtype=np.float32)).reshape(3, 8)


def classify(x):
    h = jax.nn.standardize(jax.nn.gelu(x @ jnp.asarray(w1).T, approximate=False))
    return jax.nn.softmax(h @ jnp.asarray(w2).T)


jax.config.update("jax_traceback_in_locations_limit", 0)  # keeps file paths out
batch = jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, 4"), jnp.float32)
with open("model.jax", "wb") as file:
    file.write(jax.export.export(jax.jit(classify))(batch).serialize())
print(classify(jnp.array([[0.5, 1, 0, -1], [2, 0, 1, 3]])))
