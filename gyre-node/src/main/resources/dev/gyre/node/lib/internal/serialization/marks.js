// What the structured clone must know of particular objects.
module.exports = {
  uncloneable: new WeakSet(),
  untransferable: new WeakSet(),
  /** From each MessagePort to its endpoint, which has `isOpen` and `release()`. */
  transferables: new WeakMap(),
};
