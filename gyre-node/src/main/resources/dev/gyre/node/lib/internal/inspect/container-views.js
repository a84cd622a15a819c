// The views of the objects whose contents are not properties, by brand.

const { preview, promiseState } = binding('engine.Values');
const { counted } = require('internal/inspect/primitives');
const { braced, moreItems } = require('internal/inspect/views');

const TypedArray = Object.getPrototypeOf(Uint8Array);

/** Reads a built-in getter, whatever has become of the value's prototype. */
const slot = (Class, name, value) => Reflect.get(Class.prototype, name, value);

/** Shows as many of `total` items as the options allow. */
function limited(items, total, { options }, show) {
  const entries = [];
  for (const item of items) {
    if (entries.length >= options.maxArrayLength) break;
    entries.push(show(item));
  }
  if (entries.length < total) entries.push(moreItems(total - entries.length));
  return entries;
}

function collectionView(Class, showEntry) {
  return (subject, keys, inspection) => {
    const size = slot(Class, 'size', subject.value);
    const view = braced(subject.title(Class.name, `(${size})`), keys, () =>
      limited(Class.prototype.entries.call(subject.value), size, inspection, (entry) => showEntry(entry, inspection)),
    );
    if (size === 0) view.bare = `${view.open}}`;
    return view;
  };
}

function iteratorView(kind) {
  return ({ value, tag }, keys, inspection) => {
    const { pairs, items } = preview(value);
    const others = tag === '' || tag === `${kind} Iterator` ? '' : `[${tag}] `;
    const showPair = (pair) =>
      inspection.indented(2, () => inspection.bracketed(pair.map((part) => inspection.show(part))));
    return braced(`${others}[${kind} ${pairs ? 'Entries' : 'Iterator'}]`, keys, () =>
      limited(items, items.length, inspection, pairs ? showPair : (item) => inspection.nested(item)),
    );
  };
}

// The engine keeps a weak collection's entries on their keys, so nothing can list them.
const weakView = (subject, keys, { options }) =>
  braced(subject.title(subject.brand), keys, () => [options.stylize('<items unknown>', 'special')]);

function promiseView(subject, keys, inspection) {
  return braced(subject.title('Promise'), keys, () => {
    const [state, result] = promiseState(subject.value);
    const label = inspection.options.stylize(`<${state}>`, 'special');
    if (state === 'pending') return [label];
    return [state === 'rejected' ? `${label} ${inspection.nested(result)}` : inspection.nested(result)];
  });
}

const slotEntries = (value, names, inspection) =>
  names.map((name) => `${inspection.options.stylize(`[${name}]`, 'string')}: ${inspection.nested(value[name])}`);

function typedArrayView(subject, keys, inspection) {
  const type = slot(TypedArray, Symbol.toStringTag, subject.value);
  const list = subject.className === null ? new globalThis[type](subject.value) : subject.value;
  const length = slot(TypedArray, 'length', list);
  const { showHidden } = inspection.options;
  const open = `${subject.title(type, `(${length})`)} [`;
  function contents() {
    const entries = limited(TypedArray.prototype.values.call(list), length, inspection, (item) =>
      inspection.show(item),
    );
    if (!showHidden) return entries;
    for (const name of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset', 'buffer']) {
      inspection.bufferAlreadyShown = list[name];
      entries.push(...slotEntries(list, [name], inspection));
    }
    inspection.bufferAlreadyShown = undefined;
    return entries;
  }
  return { heading: '', open, close: ']', keys, list, contents, bare: length || showHidden ? undefined : `${open}]` };
}

function hexContents(buffer, { maxArrayLength, stylize }) {
  if (buffer.detached) return stylize('(detached)', 'special');
  const bytes = new Uint8Array(buffer);
  const shown = Array.from(bytes.subarray(0, Math.max(0, maxArrayLength)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  );
  const rest = shown.length < bytes.length ? ` ... ${counted(bytes.length - shown.length, 'more byte')}` : '';
  return `${stylize('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
}

function arrayBufferView(subject, keys, inspection) {
  const { value } = subject;
  const length = () => slotEntries(value, ['byteLength'], inspection);
  if (inspection.bufferAlreadyShown !== value) {
    return braced(subject.title(subject.brand), keys, () => [hexContents(value, inspection.options), ...length()]);
  }
  const view = braced(subject.title(subject.brand), keys, length);
  view.bare = `${view.open} [byteLength]: ${inspection.show(value.byteLength)} }`;
  return view;
}

module.exports = {
  Map: collectionView(Map, ([key, value], inspection) => `${inspection.nested(key)} => ${inspection.nested(value)}`),
  Set: collectionView(Set, ([value], inspection) => inspection.nested(value)),
  MapIterator: iteratorView('Map'),
  SetIterator: iteratorView('Set'),
  WeakMap: weakView,
  WeakSet: weakView,
  Promise: promiseView,
  TypedArray: typedArrayView,
  ArrayBuffer: arrayBufferView,
  SharedArrayBuffer: arrayBufferView,
  DataView: (subject, keys, inspection) =>
    braced(subject.title('DataView'), keys, () =>
      slotEntries(
        // Only the buffer of a detached view can be read.
        subject.value.buffer?.detached ? { byteLength: 0, buffer: subject.value.buffer } : subject.value,
        ['byteLength', 'byteOffset', 'buffer'],
        inspection,
      ),
    ),
};
