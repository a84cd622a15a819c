// The vocabulary of V8's wire format, which is what real Node sends to and expects from a forked child.
const codes = (table) => Object.fromEntries(Object.entries(table).map(([name, tag]) => [name, tag.charCodeAt(0)]));

const TAG = codes({
  version: '\xff',
  padding: '\0',
  hole: '-',
  undefined: '_',
  null: '0',
  true: 'T',
  false: 'F',
  int32: 'I',
  uint32: 'U',
  double: 'N',
  bigint: 'Z',
  utf8: 'S',
  latin1: '"',
  utf16: 'c',
  reference: '^',
  object: 'o',
  objectEnd: '{',
  sparseArray: 'a',
  sparseArrayEnd: '@',
  denseArray: 'A',
  denseArrayEnd: '$',
  date: 'D',
  boxedTrue: 'y',
  boxedFalse: 'x',
  boxedNumber: 'n',
  boxedBigint: 'z',
  boxedString: 's',
  regExp: 'R',
  map: ';',
  mapEnd: ':',
  set: "'",
  setEnd: ',',
  buffer: 'B',
  resizableBuffer: '~',
  transferredBuffer: 't',
  sharedBuffer: 'u',
  view: 'V',
  error: 'r',
  host: '\\',
});

const ERROR_PART = codes({ message: 'm', cause: 'c', stack: 's', end: '.' });

const ERROR_CLASS = codes({
  EvalError: 'E',
  RangeError: 'R',
  ReferenceError: 'F',
  SyntaxError: 'S',
  TypeError: 'T',
  URIError: 'U',
});

const VIEW_CLASS = codes({
  Int8Array: 'b',
  Uint8Array: 'B',
  Uint8ClampedArray: 'C',
  Int16Array: 'w',
  Uint16Array: 'W',
  Int32Array: 'd',
  Uint32Array: 'D',
  Float16Array: 'h',
  Float32Array: 'f',
  Float64Array: 'F',
  BigInt64Array: 'q',
  BigUint64Array: 'Q',
  DataView: '?',
});

const REGEXP_FLAG = { g: 1, i: 2, m: 4, y: 8, u: 16, s: 32, d: 128, v: 256 };

const typedArrayName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag);
const viewClassName = (view) => typedArrayName.get.call(view) ?? 'DataView';

module.exports = { ERROR_CLASS, ERROR_PART, REGEXP_FLAG, TAG, VERSION: 15, VIEW_CLASS, viewClassName };
