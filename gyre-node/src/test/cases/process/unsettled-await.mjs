// An exit listener hears that a top-level await never settled, and has the last word on the exit code.
process.on('exit', (code) => {
  console.log('ending with', code, process.exitCode);
  process.exitCode = 0;
});
await new Promise(() => {});
