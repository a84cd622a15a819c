// Packages such as yargs have a CommonJS file with no extension, under "type": "module".
console.log(require('./fixtures/typed/common'));
