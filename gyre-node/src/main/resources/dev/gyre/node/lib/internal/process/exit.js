const native = binding('Process');
const UNSETTLED_TOP_LEVEL_AWAIT = 13;

let exitCode;
/** What the process ends with if an exit listener unsets the code. */
let unsetCode = 0;
const mainModule = { isUnsettled: false };

function checkedCode(code) {
  if (code == null) return undefined;
  const number = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code)) ? Number(code) : code;
  if (!Number.isSafeInteger(number)) require('internal/validators').validateInteger(number, 'code');
  return number;
}

Object.defineProperty(process, 'exitCode', {
  get: () => exitCode,
  set(code) {
    exitCode = checkedCode(code);
  },
  enumerable: true,
});

function emitExit(code) {
  if (!process._exiting) {
    process._exiting = true;
    process.emit('exit', code);
  }
}

process._exiting = false;
process.reallyExit = (code) => native.exit(code | 0);
process.exit = function exit(code) {
  if (code !== undefined) process.exitCode = code;
  emitExit(exitCode ?? 0);
  process.reallyExit(exitCode ?? 0);
};

function emitNaturalExit() {
  if (mainModule.isUnsettled && !exitCode) {
    exitCode = unsetCode = UNSETTLED_TOP_LEVEL_AWAIT;
    if (!process.noProcessWarnings)
      native.write(2, `Warning: Detected unsettled top-level await in ${mainModule.url}\n`);
  }
  emitExit(exitCode ?? 0);
}

module.exports = {
  emitBeforeExit: () => process.emit('beforeExit', exitCode ?? 0),
  emitExit,
  emitNaturalExit,
  finalCode: () => exitCode ?? unsetCode,
  mainModule,
};
