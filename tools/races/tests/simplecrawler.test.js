const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { test } = require('node:test');
const { gzipSync } = require('node:zlib');
const Crawler = require('simplecrawler');
const { listen } = require('./support');

test('follows the link in a compressed page before it is complete', async (t) => {
  const server = http.createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip' });
    response.end(gzipSync('<a href="/about">About</a>'));
  });
  const port = await listen(t, server);
  // Version 1 takes a URL where earlier ones took its parts.
  const crawler = Crawler.length === 1 ? new Crawler(`http://127.0.0.1:${port}/`) : new Crawler('127.0.0.1', '/', port);
  crawler.respectRobotsTxt = false;
  const paths = [];
  crawler.on('fetchcomplete', (item) => paths.push(item.path)).start();
  await once(crawler, 'complete');
  assert.deepStrictEqual(paths, ['/', '/about']);
});
