// Reading a configuration, resolving and compiling are slow and need the real machine, so one real process does them
// for all simulated runs. An answer comes at once and is remembered: to the search, it is no event.
const link = require('internal/explore/link');
const { decode, encode } = require('internal/explore/toolchain/wire');
const native = binding('explore.Toolchain');

const flags = require('internal/flags').givenExcept(/^--(inspect|cpu-prof|test)/);

/** Gives a function that calls a method of `toolchain/RUNNER.js` there. */
exports.connect = (runner) => {
  const description = encode({ runner, words: link.request.arguments });
  return (method, ...args) => {
    const answer = native.ask(description, flags, encode([method, ...args]));
    if (answer === undefined) link.lost(`the process that compiles for ${runner} has ended`);
    const { value, error } = decode(answer);
    if (error !== undefined) throw error;
    return value;
  };
};
