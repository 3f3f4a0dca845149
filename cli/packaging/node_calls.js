// What lib/core/base/systems/wasm.cpp asks of Node.js, in the form of an Emscripten library.
addToLibrary({
  nodeProcessId: () => process.pid,
  sleepInNode: (milliseconds) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  },
  isProcessRunning: (id) => {
    try {
      return process.kill(id, 0);
    } catch (error) {
      return error.code !== "ESRCH";
    }
  },
});
