// What the command line and the environment say about HTTP.
const flags = [...(process.env.NODE_OPTIONS?.split(' ') ?? []), ...process.execArgv];
const sizeFlag = /^--max-http-header-size[= ](\d+)$/;

const maxHeaderSize = Number(flags.findLast((flag) => flag.startsWith('--max-http'))?.match(sizeFlag)?.[1] ?? 16384);
const insecure = flags.includes('--insecure-http-parser');
let warned = false;

/** Whether a parser is lenient when its server or request does not say. */
function isLenient() {
  if (insecure && !warned) {
    warned = true;
    process.emitWarning('Using insecure HTTP parsing');
  }
  return insecure;
}

module.exports = { isLenient, maxHeaderSize };
