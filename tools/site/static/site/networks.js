// Runs the photo reader's networks. OpenCV's JavaScript build is too slow for them, and takes no
// batch. ONNX Runtime's usual API gives promises, which Python cannot wait for, so this calls the
// functions under it.

const [FLOAT, ON_THE_CPU, ALL_OPTIMIZATIONS, ONLY_ERRORS] = [1, 1, 99, 3];

/**
 * @param {Blob} script
 * @param {Blob} wasm
 */
export async function startNetworks(script, wasm) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const { default: start } = await import(address);
  const wasmBinary = await wasm.arrayBuffer();
  const runtime = await start({ numThreads: 1, wasmBinary, locateFile: String });
  runtime._OrtInit(1, ONLY_ERRORS);

  /** @param {ArrayBufferView} values */
  function copyIn({ buffer, byteOffset, byteLength }) {
    const pointer = runtime._malloc(byteLength);
    runtime.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), pointer);
    return pointer;
  }

  /**
   * @param {number} pointer
   * @param {number} count Of 32 bits each.
   */
  const copyOut = (pointer, count) => runtime.HEAPU8.slice(pointer, pointer + 4 * count).buffer;

  /** @param {Uint8Array} model It has one input and one output. */
  function load(model) {
    const options = runtime._OrtCreateSessionOptions(
      ALL_OPTIMIZATIONS,
      0,
      0,
      0,
      0,
      0,
      0,
      ONLY_ERRORS,
      0,
      0,
    );
    const session = runtime._OrtCreateSession(copyIn(model), model.length, options);
    const [inputName, outputName, unused, input, output] = [0, 0, 0, 0, 0].map(() =>
      runtime._malloc(4),
    );
    const about = runtime._malloc(16);
    runtime._OrtGetInputOutputMetadata(session, 0, inputName, unused);
    runtime._OrtGetInputOutputMetadata(session, 1, outputName, unused);

    /**
     * @param {Float32Array} values
     * @param {number[]} shape
     */
    return function run(values, shape) {
      const [data, sides] = [copyIn(values), copyIn(Uint32Array.from(shape))];
      const given = runtime._OrtCreateTensor(
        FLOAT,
        data,
        values.byteLength,
        sides,
        shape.length,
        ON_THE_CPU,
      );
      runtime.setValue(input, given, "i32");
      runtime.setValue(output, 0, "i32");
      const failure = runtime._OrtRun(session, inputName, input, 1, outputName, 1, output, 0);
      runtime._OrtReleaseTensor(given);
      runtime._free(data);
      runtime._free(sides);
      if (failure) throw new Error(`ONNX Runtime failed with ${failure}`);
      const result = runtime.getValue(output, "i32");
      runtime._OrtGetTensorData(result, about, about + 4, about + 8, about + 12);
      const [, resultData, resultSides, count] = new Uint32Array(copyOut(about, 4));
      const resultShape = [...new Uint32Array(copyOut(resultSides, count))];
      const size = resultShape.reduce((product, side) => product * side);
      const answer = { numbers: new Float32Array(copyOut(resultData, size)), shape: resultShape };
      runtime._OrtFree(resultSides);
      runtime._OrtReleaseTensor(result);
      return answer;
    };
  }
  return { load };
}
