// Takes lines of hex, and says of each whether the readers of an IPC channel dealt with its bytes soundly.
const { deepStrictEqual } = require('assert');
const { Buffer } = require('buffer');
const { readSync, writeSync } = require('fs');
const { framingFor } = require('internal/child-process/framing');
const { serialize } = require('internal/serialization/standalone');

const VERSION_MARK = serialize(null).subarray(0, 2);
const REFUSAL = /^(SyntaxError|Error: Unable to deserialize cloned data)/;

function readInPieces(serialization, bytes, size) {
  const framing = framingFor(serialization);
  const outcomes = [];
  try {
    for (let at = 0; at < bytes.length; at += size) {
      for (const message of framing.feed(bytes.subarray(at, at + size))) outcomes.push(serialize(message));
    }
  } catch (error) {
    if (!REFUSAL.test(error)) throw error;
    outcomes.push('refused');
  }
  return outcomes;
}

function frameOf(...parts) {
  const frame = Buffer.concat([Buffer.alloc(4), ...parts]);
  frame.writeUInt32BE(frame.length - 4);
  return frame;
}

function compareCuts(serialization, bytes) {
  deepStrictEqual(readInPieces(serialization, bytes, 7), readInPieces(serialization, bytes, bytes.length));
}

// A fuzzer cannot see into JavaScript, so it is spared finding a frame's length and version by chance.
function check(input) {
  compareCuts('json', input);
  for (const bytes of [input, frameOf(input), frameOf(VERSION_MARK, input)]) compareCuts('advanced', bytes);
}

function readLine(buffer) {
  let line = '';
  while (!line.endsWith('\n')) {
    const length = readSync(0, buffer);
    if (length === 0) return null;
    line += buffer.toString('latin1', 0, length);
  }
  return line.trim();
}

exports.main = () => {
  const buffer = Buffer.alloc(4096);
  for (let line; (line = readLine(buffer)) !== null;) {
    try {
      check(Buffer.from(line, 'hex'));
      writeSync(1, 'sound');
    } catch (error) {
      writeSync(1, `${error.stack}`);
    }
  }
};
