function work(name) {
  console.log(`immediate ${name}`);
  process.nextTick(() => console.log(`tick ${name}`));
}

setImmediate(work, 'A');
setImmediate(work, 'B');
