// Node 24 and browsers drain after each timer, Node 10 after the whole list.
function ring(name) {
  console.log(`timer ${name}`);
  Promise.resolve().then(() => console.log(`promise ${name}`));
}

setTimeout(ring, 1, 'A');
setTimeout(ring, 1, 'B');

// Makes sure that both are due together.
for (const end = Date.now() + 5; Date.now() < end;);
