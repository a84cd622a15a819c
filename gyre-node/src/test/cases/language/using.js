// Only on: v8
/* eslint-disable no-unused-vars -- Disposal is their use. */
const { open } = require('fs/promises');

const resource = (name, failure) => ({
  [Symbol.dispose]() {
    console.log('disposed', name);
    if (failure) throw new Error(failure);
  },
});

try {
  using _first = resource('first', 'from dispose');
  using _second = resource('second');
  throw new Error('from the block');
} catch ({ name, error, suppressed }) {
  console.log(name, error.message, suppressed.message);
}

{
  using _timer = setTimeout(() => console.log('never'), 1);
}

(async () => {
  let kept;
  {
    await using file = await open(__filename);
    kept = file;
    console.log(file.fd > 2);
  }
  console.log(kept.fd);
})();
