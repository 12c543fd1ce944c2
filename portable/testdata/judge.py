"""Asks jaxlib about artifacts.

print FILE  prints an artifact, or a text file
run FILE    has XLA run an artifact on a 2x3 tensor of 1 to 6
record      makes the binary files here from the text ones; run it in this directory
"""
import sys

import jax
import jax.extend.backend
import numpy as np
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def read(path, mode="rb"):
    with open(path, mode) as f:
        return f.read()


def write(path, data):
    with open(path, "wb") as f:
        f.write(data)


def record():
    for name, version in ("oldest", "0.9.0"), ("oldest", "1.17.0"), ("newest", "1.17.0"):
        module = ir.Module.parse(read(name + ".mlir"))
        with open(name + ".mlirbc", "wb") as f:
            module.operation.write_bytecode(f)
        write(f"{name}-{version}.mlirbc", stablehlo.serialize_portable_artifact(module, version, True))
    write("quantized-1.17.0.mlirbc", stablehlo.serialize_portable_artifact_str(read("quantized.mlir", "r"), "1.17.0"))
    jax.config.update("jax_traceback_in_locations_limit", 0)
    write("square.jax", jax.export.export(jax.jit(lambda x: x * x))(np.zeros(3, np.float32)).serialize())


def run(path):
    backend = jax.extend.backend.get_backend("cpu")
    device = backend.devices()[0]
    options = jax.extend.backend.get_compile_options(1, 1)
    program = backend.compile_and_load(read(path), executable_devices=[device], compile_options=options)
    x = jax.device_put(np.arange(1, 7, dtype=np.float32).reshape(2, 3), device)
    print(np.asarray(program.execute([x])[0]).tolist())


with mlir.make_ir_context() as context:
    if sys.argv[1] == "record":
        record()
    elif sys.argv[1] == "run":
        run(sys.argv[2])
    elif sys.argv[2].endswith(".mlir"):
        print(ir.Module.parse(read(sys.argv[2])))
    else:
        print(stablehlo.deserialize_portable_artifact(context, read(sys.argv[2])))
