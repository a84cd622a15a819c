function busy(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

setTimeout(() => console.log('due at 20'), 20);
setTimeout(() => console.log('due at 30'), 30);
busy(16);
setTimeout(() => console.log('due at 36'), 20);
busy(24);
