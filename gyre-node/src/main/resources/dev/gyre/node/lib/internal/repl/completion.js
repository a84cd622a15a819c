const { builtinModules } = require('internal/builtin-names');
const { declaredNames } = require('internal/repl/evaluation');

const COMMANDS = ['.break', '.exit', '.help', '.load', '.save'];
// Only a chain of plain names is evaluated, so that Tab calls no function.
const CHAIN = /(?<![\w$.)\]'"`])((?:[A-Za-z_$][\w$]*\.)*)([\w$]*)$/;

function propertyNames(value) {
  const names = [];
  for (let holder = value == null ? null : Object(value); holder !== null; holder = Object.getPrototypeOf(holder)) {
    names.push(Object.getOwnPropertyNames(holder).filter((name) => /^[A-Za-z_$][\w$]*$/.test(name)));
  }
  return names.flat();
}

function namesAfter(path) {
  if (path === '') return [...declaredNames, ...propertyNames(globalThis)];
  try {
    return propertyNames((0, eval)(path.slice(0, -1))).map((name) => path + name);
  } catch {
    return [];
  }
}

const startingWith = (typed, choices) => [
  [...new Set(choices)].filter((choice) => choice.startsWith(typed)).sort(),
  typed,
];

/** A completer for `readline`. */
function complete(line) {
  if (/^\.\w*$/.test(line)) return startingWith(line, COMMANDS);
  const specifier = /\b(?:require|import)\(['"]([\w:/]*)$/.exec(line);
  if (specifier)
    return startingWith(
      specifier[1],
      builtinModules.flatMap((id) => (id.includes(':') ? id : [id, `node:${id}`])),
    );
  const chain = CHAIN.exec(line);
  return chain ? startingWith(chain[0], namesAfter(chain[1])) : [[], ''];
}

module.exports = { complete };
