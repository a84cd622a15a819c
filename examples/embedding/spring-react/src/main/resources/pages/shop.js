const { text } = require('node:stream/consumers');
const { createElement: h, use } = require('react');
const { prerenderToNodeStream } = require('react-dom/static');
const catalog = require('catalog');

function Products({ products }) {
  const items = use(products).map(({ name, cents }) => h('li', { key: name }, `${name}: $${(cents / 100).toFixed(2)}`));
  return h('ul', null, items);
}

function Shop({ visitor, products }) {
  const body = h('body', null, h('h1', null, `Hello, ${visitor || 'stranger'}`), h(Products, { products }));
  return h('html', { lang: 'en' }, h('head', null, h('title', null, 'Tea shop')), body);
}

exports.shop = async (visitor) => {
  const { prelude } = await prerenderToNodeStream(h(Shop, { visitor, products: catalog.products() }));
  return text(prelude);
};
