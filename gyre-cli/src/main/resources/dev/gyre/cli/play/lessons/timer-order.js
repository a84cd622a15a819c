function ring(name) {
  console.log(name);
}

setTimeout(ring, 10, 'A, 10 ms');
setTimeout(ring, 30, 'B, 30 ms');
setTimeout(ring, 10, 'C, 10 ms');
setTimeout(ring, 30, 'D, 30 ms');
