// JSON, with what else runners' settings hold. Taken now, before a test can mock them.
const { parse, stringify } = JSON;

const TAG = '$gyre';

function pack(key, value) {
  if (value instanceof RegExp) return { [TAG]: 'RegExp', source: value.source, flags: value.flags };
  if (value instanceof Error)
    return { ...value, [TAG]: 'Error', name: value.name, message: value.message, stack: value.stack };
  return value === Infinity ? { [TAG]: 'Infinity' } : value;
}

function unpack(key, value) {
  if (value?.[TAG] === undefined) return value;
  const { [TAG]: kind, ...fields } = value;
  if (kind === 'RegExp') return new RegExp(fields.source, fields.flags);
  return kind === 'Error' ? Object.assign(new Error(), fields) : Infinity;
}

exports.encode = (value) => stringify(value, pack);
exports.decode = (text) => parse(text, text.includes(TAG) ? unpack : undefined);
