const { duplexPair } = require('stream');

for (const reason of [undefined, new Error('failed')]) {
  const [near, far] = duplexPair();
  for (const event of ['end', 'error', 'close']) far.on(event, () => console.log(reason?.message, event));
  far.resume();
  near.on('error', () => {}).destroy(reason);
}
