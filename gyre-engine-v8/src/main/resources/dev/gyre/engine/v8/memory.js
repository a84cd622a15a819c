/* global native */
// Names the figures of the heap, in the order that system.cc gives them, and takes WebAssembly's objects apart.

const HEAP = (
  'total_heap_size total_heap_size_executable total_physical_size total_available_size used_heap_size ' +
  'heap_size_limit malloced_memory peak_malloced_memory does_zap_garbage number_of_native_contexts ' +
  'number_of_detached_contexts total_global_handles_size used_global_handles_size external_memory'
).split(' ');
const SPACE = ['space_size', 'space_used_size', 'space_available_size', 'physical_space_size'];
const CODE =
  'code_and_metadata_size bytecode_and_metadata_size external_script_source_size cpu_profiler_metadata_size'.split(' ');
const { Module } = globalThis.WebAssembly ?? {};

const named = (names, figures) => Object.fromEntries(names.map((name, i) => [name, figures[i]]));

function heapSpaces() {
  const spaces = [];
  for (let space; (space = native.heapSpace(spaces.length));) {
    spaces.push({ space_name: space[0], ...named(SPACE, space[1]) });
  }
  return spaces;
}

function packWasm(value) {
  const bytes = native.wasmModuleBytes(value);
  return bytes === undefined ? native.packWasmMemory(value) : [bytes];
}

return {
  heapStatistics: () => named(HEAP, native.heapStatistics()),
  heapSpaces,
  codeStatistics: () => named(CODE, native.codeStatistics()),
  bufferBytes: native.bufferBytes,
  packWasm,
  unpackWasm: ([bytes, shared]) => (shared === undefined ? new Module(bytes) : native.unpackWasmMemory(bytes, shared)),
};
