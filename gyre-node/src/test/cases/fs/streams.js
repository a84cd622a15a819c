const fs = require('fs');
const { once } = require('events');
const { pipeline } = require('stream/promises');
const { show } = require('./fixtures/scratch');

function eventsOf(stream) {
  const seen = [];
  for (const name of ['open', 'ready', 'finish', 'end', 'error']) stream.on(name, () => seen.push(name));
  return new Promise((resolve) => stream.on('close', () => resolve(seen.join(' '))));
}

async function main() {
  const writer = fs.createWriteStream('a', { highWaterMark: 4 });
  console.log(writer.pending, writer.write('01'), writer.write('2中'), writer.write('456'));
  console.log(await eventsOf(writer.end('789')), writer.bytesWritten, writer.fd);
  console.log(await fs.createReadStream('a', { start: 1, end: 6, highWaterMark: 3, encoding: 'utf8' }).toArray());
  console.log(await eventsOf(fs.createReadStream('a').resume()));
  console.log(await eventsOf(fs.createReadStream('missing')));
  await pipeline(fs.createReadStream('a', { end: 1 }), fs.createWriteStream('a', { flags: 'r+', start: 10 }));
  console.log(fs.readFileSync('a', 'utf8'));
  await show('directory', () => fs.createReadStream('.').toArray());

  // Packages such as graceful-fs replace functions of the module, and subclass without `class`.
  const { close } = fs;
  fs.close = (fd, done) => {
    console.log('patched close');
    close(fd, done);
  };
  function Patched(path) {
    fs.ReadStream.call(this, path);
  }
  Object.setPrototypeOf(Patched.prototype, fs.ReadStream.prototype);
  Patched.prototype.open = function () {
    fs.open(this.path, this.flags, (_error, fd) => this.emit('open', (this.fd = fd)));
  };
  await once(new Patched('a').on('data', (chunk) => console.log(chunk.length)), 'close');
}
main();
