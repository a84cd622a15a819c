// GraalJS takes its zone from the JVM, which does not know POSIX's spelling.
const { execFileSync } = require('node:child_process');

const env = { ...process.env, TZ: 'JST-9', GYRE_ENGINE: 'graal' };
const code = 'String(new Date(0)) + require("vm").runInNewContext("new Date(0).getHours()")';
console.log(execFileSync(process.execPath, ['-p', code], { env, encoding: 'utf8' }));
