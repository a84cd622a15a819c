// The callback, synchronous and promise forms give the same results and the same errors.
const fs = require('fs');
const { promisify } = require('util');
const { pathToFileURL } = require('url');
const { show } = require('./fixtures/scratch');

const forms = { callback: (name) => promisify(fs[name]), sync: (name) => fs[`${name}Sync`], promise: (name) => fs.promises[name] };

async function main() {
  for (const [form, get] of Object.entries(forms)) {
    const call = (name, ...args) => show(`${form} ${name}`, () => get(name)(...args));
    await call('mkdir', `${form}/a b`);
    await get('mkdir')(`${form}/a b`, { recursive: true });
    await call('mkdir', `${form}/a b`, { recursive: true });
    await call('writeFile', `${form}/f`, '\uFEFF中\r\n');
    await call('appendFile', Buffer.from(`${form}/f`), '21', 'hex');
    await call('readFile', pathToFileURL(`${form}/f`));
    await call('writeFile', `${form}/f`, '', { flag: 'wx' });
    await call('mkdir', `${form}/f`, { recursive: true });
    await call('readFile', form);
    await call('symlink', 'f', `${form}/link`);
    await call('readlink', `${form}/link`, 'buffer');
    await call('copyFile', `${form}/link`, `${form}/f`, fs.constants.COPYFILE_EXCL);
    await call('truncate', `${form}/link`, 6);
    await call('readFile', `${form}/f`, 'base64');
    await call('rename', `${form}/none`, `${form}/other`);
    await call('realpath', `${form}/none/deeper`);
    await call('readdir', form);
    await call('rmdir', form);
    await call('rm', form);
    await call('rm', form, { recursive: true });
    await call('rm', form, { force: true });
    await call('stat', '');
    await call('access', 'nul\0');
    await call('open', 'x', 'rw');
  }
}
main();
