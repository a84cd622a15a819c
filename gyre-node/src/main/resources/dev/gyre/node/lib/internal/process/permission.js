// process.permission, which exists under --permission and in an embedded program.
const { validateString } = require('internal/validators');
const { allows } = binding('embed.Permission');

const NEEDS = {
  __proto__: null,
  fs: ['FILE_READ', 'FILE_WRITE'],
  'fs.read': ['FILE_READ'],
  'fs.write': ['FILE_WRITE'],
  addon: ['ADDON'],
  child: ['CHILD_PROCESS'],
  inspector: ['INSPECTOR'],
  worker: ['WORKER'],
};

/** With no reference, whether the scope is allowed for every path. */
function has(scope, reference) {
  validateString(scope, 'scope');
  const path = reference instanceof Uint8Array ? new TextDecoder().decode(reference) : (reference ?? '/');
  validateString(path, 'reference');
  return path !== '' && (NEEDS[scope]?.every((permission) => allows(permission, path)) ?? false);
}

exports.permission = { has };
