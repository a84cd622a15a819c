// Only on: v8
const v8 = require('v8');

const MEGABYTE = 1 << 20;
const before = process.memoryUsage();
const [buffer, memory] = [new ArrayBuffer(512 * MEGABYTE), new WebAssembly.Memory({ initial: 8192 })];
const after = process.memoryUsage();
const grown = (name) => Math.round((after[name] - before[name]) / (512 * MEGABYTE));
console.log(grown('arrayBuffers'), grown('external'), grown('heapUsed') === 0, buffer.byteLength, memory.buffer.byteLength);

console.log(Object.keys(v8.getHeapCodeStatistics()), v8.getHeapCodeStatistics().bytecode_and_metadata_size > 0);
console.log(v8.cachedDataVersionTag() > 0, v8.cachedDataVersionTag() === v8.cachedDataVersionTag());
