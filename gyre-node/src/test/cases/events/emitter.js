const EventEmitter = require('events');

const emitter = new EventEmitter();
emitter.on('removeListener', (name, listener) => console.log('removed', name, (listener.listener ?? listener).name));
emitter.on('newListener', (name, listener) => console.log('adding', name, listener.name));

function late() {
  console.log('late');
}
emitter.once('x', function first(...args) {
  console.log('first', args, this === emitter);
  emitter.on('x', late);
});
emitter.prependListener('x', function front() {
  console.log('front');
});
console.log(emitter.listeners('x'), emitter.rawListeners('x')[1].listener);
console.log(emitter.emit('x', 1, 2), emitter.emit('x'), emitter.emit('unheard'));
console.log(emitter.listenerCount('x'), emitter.listenerCount('x', late), emitter.eventNames());
emitter.removeAllListeners();
console.log(emitter);

for (const value of [new RangeError('real'), 'text', { a: 1 }]) {
  try {
    emitter.emit('error', value);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

process.removeAllListeners('warning').on('warning', ({ name, count, type }) => console.log(name, count, type));
emitter.setMaxListeners(1);
for (let i = 0; i < 3; i++) emitter.on('crowded', late);

const capturing = new EventEmitter({ captureRejections: true });
capturing.on('error', (error) => console.log('captured', error.message));
capturing.on('go', () => Promise.reject(new Error('in a listener'))).emit('go');
