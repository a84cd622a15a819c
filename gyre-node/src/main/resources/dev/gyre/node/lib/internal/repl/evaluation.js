// Turns what was typed into something to run. Questions of syntax are put to the engine, by compiling candidates.

const native = binding('engine.Scripts');

const IDENTIFIER = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
// After a semicolon, a block or a line break, unless what follows would continue the expression before.
const POSSIBLE_STATEMENT_START = /^|(?<=;)|(?<=[}\n])(?!\s*[([+\-/`])/g;

/** The names that inputs have declared, which need not be properties of the global object. */
const declaredNames = new Set();

function tryCompile(name, code, head = '', tail = '') {
  try {
    return { script: native.compile(name, head + code + tail, 0, 0) };
  } catch (error) {
    return { error };
  }
}

const compileBody = (name, body) => tryCompile(name, body, '(async (__export) => {', '\n})');
const isBody = (body) => compileBody('', body).script !== undefined;

/** A name is declared at the top level if it cannot be declared there again. */
function namesDeclaredBy(code) {
  if (!/\b(?:var|let|const|class|function)\b/.test(code)) return [];
  return [...new Set(code.match(IDENTIFIER))].filter(
    (word) => isBody(`let ${word}`) && !isBody(`${code}\n;let ${word}`),
  );
}

/** Makes the last statement give the result, if it is an expression. Boxed, so that a promise stays one. */
function returningLast(code) {
  const source = code.replace(/[\s;]+$/, '');
  for (const { index } of source.matchAll(POSSIBLE_STATEMENT_START)) {
    const [head, last] = [source.slice(0, index), source.slice(index)];
    const candidate = `${head};return { value: (${last}\n) }`;
    const isDeclaration = /^\s*(?:async\s+function|function|class)\b/.test(last);
    if (!isDeclaration && isBody(head) && isBody(candidate) && isBody(`(${last}\n)`)) return candidate;
  }
  return code;
}

function exportVariable(name, get, set) {
  // Refuses a name that an earlier input took with `let` or `const`.
  (0, eval)(`var ${name}`);
  const isPermanent = !Object.getOwnPropertyDescriptor(globalThis, name).configurable;
  if (!isPermanent) Object.defineProperty(globalThis, name, { get, set, configurable: true });
  return () => isPermanent && (globalThis[name] = get());
}

/** Input with a top-level `await` runs as a function, whose variables the global object then gives access to. */
function compileAwaiting(code, name) {
  const exports = namesDeclaredBy(code).map(
    (word) => `__export('${word}', () => ${word}, (__value) => { ${word} = __value });`,
  );
  const { script } = compileBody(name, exports.join('') + returningLast(code));
  async function run() {
    const updates = [];
    const result = await native.run(null, script)((...variable) => updates.push(exportVariable(...variable)));
    for (const update of updates) update();
    return result;
  }
  return { awaits: true, run };
}

/** The engine counts an open template or comment as an error like any other. */
function endsInsideLiteral(code) {
  return ['`', '*/'].some((closer) => {
    return native.isUnfinished(tryCompile('', `${code}\n${closer}`, 'async () => {').error);
  });
}

/** Gives `{ awaits, run }`, or undefined if the input is unfinished. Throws if it can never be valid. */
function compileInput(code, name) {
  if (/\bawait\b/.test(code) && isBody(code)) return compileAwaiting(code, name);
  const asObject = /^\s*\{[^]*\}\s*$/.test(code) ? tryCompile(name, code, '(', '\n)') : {};
  const { script, error } = asObject.script ? asObject : tryCompile(name, code);
  if (script) {
    for (const word of namesDeclaredBy(code)) declaredNames.add(word);
    return { awaits: false, run: () => native.run(null, script) };
  }
  const cause = /\bawait\b/.test(code) ? tryCompile(name, code, 'async () => {').error : error;
  if (native.isUnfinished(cause) || code.endsWith('\\') || endsInsideLiteral(code)) return undefined;
  throw cause ?? error;
}

module.exports = { compileInput, declaredNames };
