/* global native */
// Names the figures of the heap, in the order that system.cc gives them.

const HEAP = (
  'total_heap_size total_heap_size_executable total_physical_size total_available_size used_heap_size ' +
  'heap_size_limit malloced_memory peak_malloced_memory does_zap_garbage number_of_native_contexts ' +
  'number_of_detached_contexts total_global_handles_size used_global_handles_size external_memory'
).split(' ');
const SPACE = ['space_size', 'space_used_size', 'space_available_size', 'physical_space_size'];

const named = (names, figures) => Object.fromEntries(names.map((name, i) => [name, figures[i]]));

function heapSpaces() {
  const spaces = [];
  for (let space; (space = native.heapSpace(spaces.length));) {
    spaces.push({ space_name: space[0], ...named(SPACE, space[1]) });
  }
  return spaces;
}

return { heapStatistics: () => named(HEAP, native.heapStatistics()), heapSpaces };
