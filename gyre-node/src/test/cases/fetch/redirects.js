// Which headers and URLs may follow a redirect, and the settings that keep a request from being sent at all.
const http = require('node:http');

const SENT = { authorization: 'a', 'proxy-authorization': 'b', cookie: 'c', 'x-custom': 'd' };
const SHOWN = [...Object.keys(SENT), 'referer', 'content-type'];
const listen = (server) =>
  new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(`http://127.0.0.1:${server.address().port}`)));

function answer(request, response) {
  const query = new URL(request.url, 'http://127.0.0.1').searchParams;
  response.statusCode = Number(query.get('status') ?? (query.has('to') ? 302 : 200));
  if (query.has('to')) response.setHeader('location', query.getAll('to'));
  if (query.has('policy')) response.setHeader('referrer-policy', query.get('policy'));
  const seen = SHOWN.filter((name) => name in request.headers).map((name) => `${name}=${request.headers[name]}`);
  request.resume().on('end', () => response.end([request.method, ...seen].join(' ')));
}

async function main() {
  const servers = [http.createServer(answer), http.createServer(answer)];
  const [here, there] = await Promise.all(servers.map(listen));
  const hop = (from, to, more) => `${from}/?${new URLSearchParams({ to, ...more })}`;
  async function check(label, url, init) {
    let outcome;
    try {
      const response = await fetch(url, init);
      outcome = `${response.status} ${response.type} ${await response.text()}`;
    } catch (error) {
      outcome = `${error.name} ${error.cause ? 'on the way' : 'at once'}`;
    }
    console.log(`${label}: ${outcome.replaceAll(here, 'HERE').replaceAll(there, 'THERE')}`);
  }
  const away = hop(here, there);
  const back = (more) => hop(here, hop(there, here, more));

  await check('same origin', hop(here, '/'), { headers: SENT });
  await check('other origin', away, { headers: SENT });
  await check('there and back', back(), { headers: SENT });
  await check('mode same-origin, staying', hop(here, '/'), { mode: 'same-origin' });
  await check('mode same-origin, leaving', away, { mode: 'same-origin' });
  await check('mode no-cors, staying', hop(here, '/'), { mode: 'no-cors' });
  await check('mode no-cors, leaving', away, { mode: 'no-cors' });
  await check('mode no-cors, PUT', here, { mode: 'no-cors', method: 'PUT' });
  const stream = () => ({ method: 'POST', body: new Blob(['x']).stream(), duplex: 'half' });
  await check('mode no-cors, a stream', here, { mode: 'no-cors', ...stream() });
  await check('keepalive, a stream', here, { keepalive: true, ...stream() });
  await check('redirect error', away, { redirect: 'error' });
  await check('redirect manual', away, { redirect: 'manual' });
  await check('407', `${here}/?status=407`);

  const withWord = (origin) => origin.replace('//', '//user:word@');
  for (const to of [withWord(there), withWord(here), 'data:,text', 'file:///etc/hostname', 'http://[']) {
    await check(`to ${to.replace(/\d{4,}/, 'PORT')}`, hop(here, to));
  }
  await check('two Locations', `${hop(here, here)}&to=${there}`);

  for (const status of [301, 302, 303, 307, 308]) {
    for (const method of ['POST', 'PUT']) {
      await check(`${status} ${method}`, hop(here, there, { status }), { method, body: 'x' });
    }
  }
  await check('303 GET', hop(here, '/', { status: 303 }), { headers: { 'content-type': 'a/b' } });
  await check('307, a stream', hop(here, '/', { status: 307 }), stream());

  const referrer = `${withWord(here)}/page?secret#part`;
  await check('referrer', here, { referrer });
  await check('referrer, leaving', away, { referrer });
  await check('referrer, there and back', back(), { referrer });
  await check('a long referrer', here, { referrer: `${here}/${'x'.repeat(4096)}` });
  for (const policy of ['no-referrer', 'origin', 'unsafe-url', 'unsafe-url, no-referrer, odd', 'odd']) {
    await check(`redirect says ${policy}`, hop(here, there, { policy }), { referrer });
  }
  await check('a dropped referrer', hop(here, '/', { policy: 'unsafe-url' }), {
    referrer,
    referrerPolicy: 'origin',
  });
  await check('a new init forgets the referrer', new Request(here, { referrer }), { method: 'GET' });

  const integrity = `sha256-${require('node:crypto').hash('sha256', 'GET', 'base64')}`;
  await check('integrity', away, { integrity });
  await check('integrity, wrong', away, { integrity, method: 'POST', headers: SENT });
  await check('integrity, no body', here, { integrity, method: 'HEAD' });
  for (const server of servers) server.close().closeAllConnections();
}

main();
