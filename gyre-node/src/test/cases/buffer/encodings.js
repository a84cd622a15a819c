const { isUtf8, isAscii, transcode } = require('buffer');

const show = (...values) => console.log(JSON.stringify(values));

for (const encoding of ['utf8', 'utf16le', 'latin1', 'ascii']) {
  const bytes = Buffer.from('\ufeffé中😀\ud800\r\n', encoding);
  show(encoding, bytes.toString('hex'), bytes.toString(encoding), Buffer.byteLength('é中😀\ud800', encoding));
}
for (const text of ['aGk=', 'aG k\n', '-_-_', '+/+/', 'aGk=aGk=', 'a', '*aGk']) show(text, Buffer.from(text, 'base64'));
for (const text of ['0aFf', '0a0', '0axx0b']) show(text, Buffer.from(text, 'hex'));
for (const hex of ['eda080', 'c0af', 'e4b8', 'f4908080', 'e4b8ad', '41']) {
  const bytes = Buffer.from(hex, 'hex');
  show(hex, bytes.toString(), bytes.toString('base64url'), isUtf8(bytes), isAscii(bytes));
}

// A character is written whole or not at all.
for (let room = 0; room <= 8; room++) show(room, Buffer.alloc(room).write('a中😀'), Buffer.alloc(room).write('ab', 'ucs2'));

const long = '中'.repeat(5000);
show(Buffer.from(long).toString() === long, transcode(Buffer.from('é中'), 'utf8', 'latin1'));
show(btoa('é!'), atob(' 6S E= '));
for (const misuse of [() => btoa('中'), () => atob('a'), () => Buffer.from('', 'klingon')]) {
  try {
    misuse();
  } catch (error) {
    show(error.name, error.code, error.message);
  }
}
