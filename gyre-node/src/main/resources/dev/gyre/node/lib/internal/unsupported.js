/** Functions and classes that exist, so that packages can load and extend them, but throw when used. */
function unsupported(moduleName, names) {
  const members = {};
  for (const name of names.split(' ')) {
    members[name] = Object.defineProperty(
      function () {
        throw require('internal/errors').notSupported(`${moduleName}.${name}`);
      },
      'name',
      { value: name },
    );
  }
  return members;
}

module.exports = { unsupported };
