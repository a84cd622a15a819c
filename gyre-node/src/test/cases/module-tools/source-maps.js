// Only on: v8
const fs = require('node:fs');
const Module = require('node:module');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'maps-')));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const show = (value) => console.log(JSON.stringify(value)?.replaceAll(folder, ''));

const ORIGINAL = `enum Level { Low }
interface Unused {}

class Alarm {
  constructor(private level: Level) {
    this.ring();
  }
  ring(): never { throw new RangeError('rang'); }
}
globalThis.raise = () => new Alarm(Level.Low);
globalThis.here = () => process.getBuiltinModule('util').getCallSites(1, { sourceMap: true })[0];
`;
const inline = Module.stripTypeScriptTypes(ORIGINAL, { mode: 'transform', sourceMap: true, sourceUrl: 'src/警 报.ts' });
const [code, encoded] = inline.split(/\/\/# sourceMappingURL=.*base64,/);
const payload = JSON.parse(Buffer.from(encoded, 'base64'));
fs.writeFileSync(path.join(folder, 'beside.map'), JSON.stringify(payload));

async function showFrames(name, text) {
  const file = path.join(folder, name);
  fs.writeFileSync(file, text);
  await import(file);
  try {
    globalThis.raise();
  } catch (error) {
    show(error.stack.split('\n').slice(0, 3));
  }
  return Module.findSourceMap(file);
}

async function main() {
  show([process.sourceMapsEnabled, await showFrames('before.cjs', inline)]);
  process.setSourceMapsEnabled(true);
  show([process.sourceMapsEnabled, Module.getSourceMapsSupport()]);
  await showFrames('inline.mjs', inline);
  const map = await showFrames('linked.cjs', `${code}//# sourceMappingURL=beside.map\r\n`);
  show([map instanceof Module.SourceMap, map.payload.sources, map.lineLengths, map.findEntry(8, 9), map.findOrigin(9, 10)]);
  const { scriptName, lineNumber } = globalThis.here();
  show([scriptName, lineNumber]);
  show(await showFrames('missing.cjs', `${code}//# sourceMappingURL=missing.map`));
  const sections = [{ offset: { line: 2, column: 0 }, map: payload }];
  show(new Module.SourceMap({ version: 3, sections }).findEntry(10, 9).originalSource);
  show(new Module.SourceMap(payload).findEntry(500, 0));
  try {
    Buffer.alloc(-1);
  } catch (error) {
    show(error.stack.split(':')[0]);
  }
  process.setSourceMapsEnabled(false);
  await showFrames('after.cjs', inline);
}

main();
