// jest is many packages, and a strict package manager shows each only to those that depend on it.
const { dirname } = require('path');
const { Module, moduleInDirectory } = require('internal/modules/cjs');

const DEPENDENT_OF = { jest: undefined, 'jest-cli': 'jest', '@jest/core': 'jest' };

function folderOf(name) {
  const dependent = name in DEPENDENT_OF ? DEPENDENT_OF[name] : '@jest/core';
  const from = moduleInDirectory(dependent ? folderOf(dependent) : process.cwd(), 'package.json');
  return dirname(Module._resolveFilename(`${name}/package.json`, from));
}

/** A package's main file, or one that it does not export. */
exports.loadJest = (name, file = '') => Module._load(`${folderOf(name)}/${file}`, undefined, false);
