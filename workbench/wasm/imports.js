// Emscripten links these to door.cpp. The worker supplies `host` as it starts the module.
/* global addToLibrary, Module, HEAPU8 */
addToLibrary({
  respite_on_piece: (step, index, bytes, size) => Module.host.onPiece({ step, index, bytes: HEAPU8.slice(bytes, bytes + size) }),
  respite_on_progress: (done) => Module.host.onProgress(done),
});
