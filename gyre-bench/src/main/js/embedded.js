// What Gyre and Javet are asked for. They find React under the folder that they are given.
let render;

exports.step = ({ name, count }) => ({ name, count: count + 1 });

exports.loadReact = (packages) => {
  const { createElement: h } = require(`${packages}/node_modules/react`);
  const { renderToString } = require(`${packages}/node_modules/react-dom/server`);
  const Row = ({ n }) => h('tr', { className: n % 2 ? 'odd' : 'even' }, h('td', null, n), h('td', null, `Item ${n}`));
  const rows = () => Array.from({ length: 100 }, (_, n) => h(Row, { key: n, n }));
  render = (title) => renderToString(h('main', null, h('h1', null, title), h('table', null, h('tbody', null, rows()))));
  return true;
};

exports.page = (title) => render(title);
