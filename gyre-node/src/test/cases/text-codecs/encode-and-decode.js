const show = (...values) => console.log(JSON.stringify(values));
const bytes = (hex) => Buffer.from(hex, 'hex');

const encoder = new TextEncoder();
console.log(encoder.encode('é\ud800'), encoder.encode().length);
for (const room of [0, 1, 4, 5]) console.log(encoder.encodeInto('a😀b', new Uint8Array(room)));

const samples = {
  ' UTF-8 ': 'efbbbf41efbbbfe4b8ad',
  'utf-16': 'fffe3dd800de00d84100',
  'utf-16be': 'feff4e2d',
  latin1: '8081e9',
  gb2312: 'd6d0cec4',
  shift_jis: '93fa967b',
  'euc-kr': 'c7d1',
  big5: 'a4a4',
  'koi8-r': 'c4c1',
};
for (const [label, hex] of Object.entries(samples)) {
  const decoder = new TextDecoder(label);
  const piecemeal = [...bytes(hex)].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  show(decoder.encoding, piecemeal.join('') + decoder.decode(), decoder.decode(bytes(hex)));
}
show(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes('efbbbf41')), new TextDecoder().decode(bytes('41e4b8')));

const strict = new TextDecoder('utf-8', { fatal: true });
for (const misuse of [() => strict.decode(bytes('e4b8')), () => strict.decode('text'), () => new TextDecoder('hex')]) {
  try {
    misuse();
  } catch (error) {
    show(error.name, error.code, error.message);
  }
}
show(strict.decode(bytes('41')));
