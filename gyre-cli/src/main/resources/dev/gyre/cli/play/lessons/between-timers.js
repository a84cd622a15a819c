function ring(name) {
  console.log(`timer ${name}`);
  Promise.resolve().then(() => console.log(`promise ${name}`));
}

setTimeout(ring, 0, 'A');
setTimeout(ring, 0, 'B');
