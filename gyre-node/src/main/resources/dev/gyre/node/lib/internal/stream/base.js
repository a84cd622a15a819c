// Stream, the class under all the others, and what they share in how they are made.
const EventEmitter = require('events');
const { Buffer } = require('buffer');

function Stream(options) {
  EventEmitter.call(this, options);
}

/** Stream classes are plain functions, because programs call them on their own `this`. */
function extend(Class, Parent, methods) {
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
  Object.setPrototypeOf(Class, Parent);
  Object.assign(Class.prototype, methods);
}

function defineAccessors({ prototype }, accessors) {
  for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(accessors))) {
    Object.defineProperty(prototype, name, { get, set });
  }
}

/** Makes a class for `_events` out of a constructor that reserves a slot for each usual event. */
function listenerTable(reserve) {
  reserve.prototype = Object.create(null);
  reserve.call(reserve.prototype);
  return reserve;
}

const asBuffer = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

extend(Stream, EventEmitter, {
  pipe(destination, options) {
    return require('internal/stream/legacy').pipe(this, destination, options);
  },
});

module.exports = { Stream, asBuffer, defineAccessors, extend, listenerTable };
