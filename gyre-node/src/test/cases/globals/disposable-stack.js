const stack = new DisposableStack();
stack.use({ [Symbol.dispose]: () => console.log('used') });
stack.adopt('value', (value) => console.log('adopted', value));
for (const name of ['first', 'second']) {
  stack.defer(() => {
    throw new Error(name);
  });
}
const moved = stack.move();
console.log(stack.disposed, moved.disposed, `${moved}`);
try {
  moved[Symbol.dispose]();
} catch (error) {
  console.log(error.name, error.error.message, error.suppressed.message);
}
try {
  stack.defer(() => {});
} catch (error) {
  console.log(error.name);
}

const later = new AsyncDisposableStack();
later.use({ [Symbol.asyncDispose]: async () => console.log('async') });
later.use({ [Symbol.dispose]: () => console.log('sync') });
later.disposeAsync().then(() => console.log(later.disposed));
