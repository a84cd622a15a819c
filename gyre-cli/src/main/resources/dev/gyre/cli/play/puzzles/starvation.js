// The timer is due all along. Swap process.nextTick for setImmediate to let it in.
setTimeout(() => console.log('timer'), 0);

function again(left) {
  console.log(`${left} to go`);
  if (left > 0) process.nextTick(again, left - 1);
}
again(5);
