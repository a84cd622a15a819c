const { brandOf, functionKind } = binding('engine.Values');

const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array).prototype,
  Symbol.toStringTag,
).get;

function branded(...brands) {
  return (value) => typeof value === 'object' && value !== null && brands.includes(brandOf(value));
}

for (const brand of 'ArrayBuffer DataView Date Map MapIterator Promise RegExp Set SetIterator SharedArrayBuffer WeakMap WeakSet'.split(
  ' ',
)) {
  exports[`is${brand}`] = branded(brand);
}
for (const brand of ['Arguments', 'BigInt', 'Boolean', 'Generator', 'Number', 'String', 'Symbol']) {
  exports[`is${brand}Object`] = branded(brand);
}
for (const element of 'Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64'.split(
  ' ',
)) {
  const name = `${element}Array`;
  exports[`is${name}`] = (value) => typedArrayName.call(value) === name;
}

/** The tag is looked at first, so that only a likely key loads `crypto`. */
const isCryptoClass = (value, name, findClass) => value?.[Symbol.toStringTag] === name && value instanceof findClass();

Object.assign(exports, {
  isAnyArrayBuffer: branded('ArrayBuffer', 'SharedArrayBuffer'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: (value) => functionKind(value).startsWith('Async'),
  isBoxedPrimitive: branded('BigInt', 'Boolean', 'Number', 'String', 'Symbol'),
  isCryptoKey: (value) => isCryptoClass(value, 'CryptoKey', () => globalThis.CryptoKey),
  // Only native add-ons make such values.
  isExternal: (value) => require.isLoaded('internal/addons') && require('internal/addons').isExternal(value),
  isGeneratorFunction: (value) => functionKind(value).includes('Generator'),
  isKeyObject: (value) => isCryptoClass(value, 'KeyObject', () => require('crypto').KeyObject),
  isModuleNamespaceObject: branded('Module'),
  isNativeError: branded('Error'),
  isProxy: (value) => brandOf(value) === 'Proxy',
  isTypedArray: (value) => typedArrayName.call(value) !== undefined,
});
