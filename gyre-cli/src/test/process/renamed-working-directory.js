// Relative paths keep meaning the working directory after it is renamed, even when another folder takes its old name.
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const { execFileSync } = require('node:child_process');
const top = fs.mkdtempSync(path.join(os.tmpdir(), 'renamed-'));
const before = path.join(top, 'before'),
  after = path.join(top, 'after');
async function check(label, action) {
  try {
    console.log(`${label}: ${await action()}`);
  } catch (error) {
    console.log(`${label}: failed, ${error.code}`);
  }
}
(async () => {
  fs.mkdirSync(before);
  process.chdir(before);
  fs.writeFileSync('note', 'original');
  fs.renameSync(before, after);
  await check('read', () => fs.readFileSync('note', 'utf8'));
  await check('read by promise', () => fs.promises.readFile('note', 'utf8'));
  await check('list', () => fs.readdirSync('.').join());
  await check('child reads', () => execFileSync('cat', ['note'], { encoding: 'utf8', stdio: 'pipe' }));
  fs.mkdirSync(before);
  fs.writeFileSync(path.join(before, 'note'), 'newcomer');
  await check('read once the old name is taken', () => fs.readFileSync('note', 'utf8'));
  await check('write lands in', () => {
    fs.writeFileSync('written', '');
    return fs.existsSync(path.join(after, 'written')) ? 'the renamed folder' : 'the newcomer';
  });
  process.chdir(os.tmpdir());
  fs.rmSync(top, { recursive: true });
})();
