// What require() and import make of the same specifiers.
const fs = require('fs');
const { plant } = require('./fixtures/tree');

const files = {
  'package.json': {
    name: 'app',
    exports: { './self': './self.js' },
    imports: { '#own/*': './own/*.js', '#dep': { node: 'plain' }, '#none': null },
  },
  'node_modules/plain/package.json': { main: 'lib' },
  'node_modules/@scope/mapped/package.json': {
    exports: {
      '.': [{ browser: './never.js' }, { import: './esm.mjs', require: './cjs.js' }],
      './parts/*': './parts/*.js',
      './parts/secret/*': null,
      './escape': './../outside.js',
      './absent': './absent.js',
    },
  },
  'node_modules/mixed/package.json': { exports: { '.': './a.js', import: './a.js' } },
  'node_modules/broken/package.json': '{',
  'probe.js': 'exports.require = require; exports.import = (id) => import(id);',
};
const scripts = 'self.js own/a.js folder/index.js real.js node_modules/plain/lib/index.js node_modules/plain/sub.js';
for (const name of scripts.split(' ')) files[name] = `module.exports = '${name}';`;
for (const name of ['cjs', 'parts/a/b', 'parts/secret/c']) {
  files[`node_modules/@scope/mapped/${name}.js`] = `module.exports = '${name}';`;
}
files['node_modules/@scope/mapped/esm.mjs'] = "export default 'esm';";
const root = plant(files);
fs.symlinkSync('real.js', `${root}/link.js`);
const probe = require(`${root}/probe.js`);

const specifiers = `app/self app/other #own/a #dep #none #unknown plain plain/sub plain/sub.js @scope/mapped
  @scope/mapped/parts/a/b @scope/mapped/parts/secret/c @scope/mapped/parts/../cjs @scope/mapped/escape
  @scope/mapped/absent @scope/mapped/cjs.js mixed broken absent ./folder ./folder/ ./real ./link.js ./re%61l.js
  ./real.js?query node:absent`.split(/\s+/);

(async () => {
  for (const specifier of specifiers) {
    const required = await (async () => probe.require(specifier))().catch((error) => error.code);
    const imported = await probe.import(specifier).then((module) => module.default, (error) => error.code);
    console.log(specifier, required, imported);
  }
})();
