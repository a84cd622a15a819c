const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray, validateBoolean, validateObject, validateString } = require('internal/validators');

const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const looksLikeOption = (arg) => arg.length > 1 && arg[0] === '-';
const usageError = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

function checkedOption(name, option) {
  const path = `options.${name}`;
  validateObject(option, path);
  const [type, short, multiple, fallback] = ['type', 'short', 'multiple', 'default'].map((key) => own(option, key));
  if (type !== 'string' && type !== 'boolean') throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  if (Object.hasOwn(option, 'short')) {
    validateString(short, `${path}.short`);
    if (short.length !== 1) throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  }
  if (Object.hasOwn(option, 'multiple')) validateBoolean(multiple, `${path}.multiple`);
  const validate = type === 'string' ? validateString : validateBoolean;
  if (fallback !== undefined && multiple) {
    validateArray(fallback, `${path}.default`);
    fallback.forEach((item, i) => validate(item, `${path}.default[${i}]`));
  } else if (fallback !== undefined) {
    validate(fallback, `${path}.default`);
  }
  return { type, short, multiple, fallback };
}

function tokenize(args, options) {
  const tokens = [];
  let next = 0;
  const takesValue = (name) => options.get(name)?.type === 'string';
  function addOption(index, name, rawName, inline) {
    const value = inline ?? (takesValue(name) && next < args.length ? args[next++] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: 'option', name, rawName, index, value, inlineValue });
  }
  function addShortOptions(index, letters) {
    for (let i = 0; i < letters.length; i++) {
      const name = [...options].find(([, { short }]) => short === letters[i])?.[0] ?? letters[i];
      const inline = (takesValue(name) && letters.slice(i + 1)) || undefined;
      addOption(index, name, `-${letters[i]}`, inline);
      if (inline) return;
    }
  }
  let terminated = false;
  while (next < args.length) {
    const index = next;
    const arg = args[next++];
    if (terminated || !looksLikeOption(arg)) {
      tokens.push({ kind: 'positional', index, value: arg });
    } else if (arg === '--') {
      terminated = true;
      tokens.push({ kind: 'option-terminator', index });
    } else if (arg[1] === '-') {
      const equals = arg.indexOf('=', 3);
      const rawName = equals === -1 ? arg : arg.slice(0, equals);
      addOption(index, rawName.slice(2), rawName, equals === -1 ? undefined : arg.slice(equals + 1));
    } else {
      addShortOptions(index, arg.slice(1));
    }
  }
  return tokens;
}

function checkUsage({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (option === undefined) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw usageError('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? advice : ''}`);
  }
  const spellings = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  let problem;
  if (option.type === 'boolean') {
    if (value != null) problem = `Option '${spellings}' does not take an argument`;
  } else if (typeof value !== 'string') {
    problem = `Option '${spellings} <value>' argument missing`;
  } else if (!inlineValue && looksLikeOption(value)) {
    const forms = rawName.startsWith('--') ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
    problem =
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${forms}.`;
  }
  if (problem) throw usageError('INVALID_OPTION_VALUE', problem);
}

function programArguments() {
  const hasNoFile = process.execArgv.some((arg) => /^(-e|-p|-pe|--eval|--print)(=|$)/.test(arg));
  return process.argv.slice(hasNoFile ? 1 : 2);
}

function parseArgs(config = {}) {
  const args = own(config, 'args') ?? programArguments();
  validateArray(args, 'args');
  function flag(name, fallback) {
    const value = own(config, name) ?? fallback;
    validateBoolean(value, name);
    return value;
  }
  const strict = flag('strict', true);
  const allowPositionals = flag('allowPositionals', !strict);
  const allowNegative = flag('allowNegative', false);
  const returnsTokens = flag('tokens', false);
  const declared = own(config, 'options') ?? {};
  validateObject(declared, 'options');
  const options = new Map(Object.entries(declared).map(([name, option]) => [name, checkedOption(name, option)]));

  const tokens = tokenize(args, options);
  const values = { __proto__: null };
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!allowPositionals) {
        const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
        throw usageError('UNEXPECTED_POSITIONAL', message);
      }
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const isNegated = allowNegative && token.value === undefined && token.name.startsWith('no-');
      if (isNegated) token.name = token.name.slice(3);
      const option = options.get(token.name);
      if (strict) checkUsage(token, isNegated && option?.type !== 'boolean' ? undefined : option, allowPositionals);
      const value = token.value ?? !isNegated;
      if (token.name !== '__proto__')
        values[token.name] = option?.multiple ? [...(values[token.name] ?? []), value] : value;
    }
  }
  for (const [name, { fallback }] of options)
    if (fallback !== undefined && name !== '__proto__') values[name] ??= fallback;
  return returnsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
