// Resolves requests against packages whose "exports" come from a seeded generator.
const fs = require('fs');
const os = require('os');
const path = require('path');
const { createRequire } = require('module');

let seed = 7;
const pick = (choices) => choices[((seed = (seed * 48271) % 2147483647) >> 4) % choices.length];
const TARGETS = ['./a.js', './*.js', './d/*', './d/', 'a.js', '../a.js', './d/../a.js', './%61.js', './d%2Fb.js', './'];
const ODDITIES = [null, 1, '', './/a.js', './a.js?x', './node_modules/a.js', './*/*.js', './d\\b.js', 'node:fs'];
const KEYS = ['.', './a', './*', './d/*', './d/*.js', './*/*', './d/', './a*'];
const CONDITIONS = ['node', 'require', 'import', 'default', 'browser', '0', './a'];
const REQUESTS = ['', '/', '/a', '/a.js', '/d/b.js', '/d/', '/d/b', '/d//b.js', '/%61', '/d/./b.js', '/*'];

const several = (make) => Array.from({ length: pick([0, 1, 2, 2, 3]) }, make);
const map = (keys, depth) => Object.fromEntries(several(() => [pick(keys), target(depth + 1)]));
function target(depth) {
  const kind = depth > 2 ? 'text' : pick(['text', 'text', 'text', 'odd', 'list', 'conditions']);
  if (kind === 'list') return several(() => target(depth + 1));
  return kind === 'conditions' ? map(CONDITIONS, depth) : pick(kind === 'odd' ? ODDITIES : TARGETS);
}

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'exports-')));
const { resolve } = createRequire(path.join(root, 'main.js'));
process.noDeprecation = true;
for (let i = 0; i < Number(process.argv[2] ?? 60); i++) {
  const folder = path.join(root, 'node_modules', `p${i}`);
  const exports = pick([0, 1, 1, 1]) ? map(KEYS, 0) : target(0);
  fs.mkdirSync(path.join(folder, 'd'), { recursive: true });
  for (const file of ['a.js', 'd/b.js']) fs.writeFileSync(path.join(folder, file), '');
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ exports }));
  const outcomes = REQUESTS.map((request) => {
    try {
      return path.relative(folder, resolve(`p${i}${request}`));
    } catch (error) {
      return error.code?.replace(/^ERR_|PACKAGE_|MODULE_|PATH_/g, '') ?? error.name;
    }
  });
  console.log(JSON.stringify(exports), outcomes.join(' '));
}
fs.rmSync(root, { recursive: true });
