// react + react-dom/server: renderToString, then streaming with Suspense boundaries that resolve out of order.
process.env.NODE_ENV = 'production';
const { createElement: h, Suspense, use, useId, useMemo, createContext, useContext } = require('react');
const { renderToString, renderToPipeableStream } = require('react-dom/server');
const { Writable } = require('node:stream');
const Currency = createContext('USD');
function Price({ cents }) {
  const currency = useContext(Currency);
  return h(
    'b',
    { id: useId() },
    useMemo(() => new Intl.NumberFormat('en-US', { style: 'currency', currency }).format(cents / 100), [cents]),
  );
}
console.log(
  renderToString(
    h(Currency, { value: 'EUR' }, h('p', { style: { marginTop: 4 } }, '<total> ', h(Price, { cents: 123456 }))),
  ),
);
const [items, user, ads] = [1, 2, 3].map(() => Promise.withResolvers());
const Items = () =>
  h(
    'ul',
    null,
    use(items.promise).map((c) => h('li', { key: c }, h(Price, { cents: c }))),
  );
const Text = ({ from }) => h('span', null, use(from.promise));
const wait = (label, child) => h(Suspense, { fallback: h('i', null, `loading ${label}`) }, child);
const page = h(
  'html',
  null,
  h(
    'body',
    null,
    h('title', null, 'Shop'),
    wait('items', h(Items)),
    wait('user', h(Text, { from: user })),
    wait('ads', h(Text, { from: ads })),
  ),
);
// Each flush to the client releases the next piece of data, so the order does not depend on the clock.
const steps = [
  () => user.resolve('Ada & co'),
  () => ads.reject(new Error('ads are down')),
  () => items.resolve([199, 250000]),
];
let html = '';
const out = new Writable({
  write(chunk, enc, done) {
    html += chunk;
    done();
  },
});
out.flush = () => {
  if (!html) return;
  console.log(
    'flush:',
    html.replace(
      /<script([^>]*)>([^]*?)<\/script>/g,
      (m, a, code) => `<script${a}>…${code.slice(code.lastIndexOf('$R'))}</script>`,
    ),
  );
  html = '';
  if (steps.length) setImmediate(steps.shift());
};
out.on('finish', () => console.log('finish', JSON.stringify(html)));
const stream = renderToPipeableStream(page, {
  onShellReady() {
    console.log('shell ready');
    stream.pipe(out);
  },
  onAllReady() {
    console.log('all ready');
  },
  onError(e) {
    console.log('error:', e.message);
    return 'E1';
  },
});
