const fs = require('fs');
const { once } = require('events');
const { show } = require('./fixtures/scratch');

const content = (path) => JSON.stringify(fs.readFileSync(path, 'utf8'));

async function main() {
  for (const sync of [true, false]) {
    const dest = `${sync}/log`;
    const log = new fs.Utf8Stream({ dest, sync, mkdir: true, minLength: 10, maxLength: 30 });
    log.on('drop', (text) => console.log('dropped', text.length));
    await once(log, 'ready');
    console.log(log.write('中\n'), log.write('x'.repeat(40)), content(dest), log.file, log.minLength);
    log.write('enough now\n');
    await once(log, 'drain');
    log.write('a');
    log.flushSync();
    console.log(content(dest));

    fs.renameSync(dest, `${dest}.1`);
    log.reopen();
    await once(log, 'ready');
    log.write('b');
    await new Promise((resolve) => log.flush(resolve));
    console.log(content(dest));
    log.write('c');
    log.on('finish', () => console.log('finish')).end();
    await once(log, 'close');
    console.log(content(dest));
    await show('after the end', () => log.write('d'));
  }
  await show('nowhere', () => new fs.Utf8Stream({}));
}
main();
