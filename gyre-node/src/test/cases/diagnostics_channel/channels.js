const { AsyncLocalStorage } = require('node:async_hooks');
const dc = require('node:diagnostics_channel');

const channel = dc.channel('orders');
const listener = (message, name) => console.log(name, message);
console.log(channel === dc.channel('orders'), channel.hasSubscribers);
dc.subscribe('orders', listener);
channel.publish({ id: 1 });
console.log(dc.hasSubscribers('orders'), dc.unsubscribe('orders', listener), dc.unsubscribe('orders', listener));

const storage = new AsyncLocalStorage();
channel.bindStore(storage, (message) => message.id);
console.log(channel.runStores({ id: 2 }, (extra) => [storage.getStore(), extra], null, 'argument'));

process.once('uncaughtException', (error) => console.log('uncaught', error.message));
channel.subscribe(() => {
  throw new Error('from a subscriber');
});
channel.publish({});
console.log('the publisher went on');

const tracing = dc.tracingChannel('work');
const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
tracing.subscribe(Object.fromEntries(events.map((event) => [event, (context) => console.log(event, context)])));
console.log(tracing.traceSync((n) => n + 1, { kind: 'sync' }, null, 1));
tracing.traceCallback((done) => setImmediate(done, null, 'late'), 0, { kind: 'callback' }, null, console.log);
tracing.tracePromise(() => Promise.reject('refused'), { kind: 'promise' }).catch(console.log);
