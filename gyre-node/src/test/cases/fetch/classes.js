// Headers, Request, Response and FormData, without a network.
async function show(label, action) {
  try {
    console.log(label, await action());
  } catch (error) {
    console.log(label, error.name, JSON.stringify(error.message));
  }
}
const post = (init) => new Request('http://a.test/', { method: 'post', ...init });
const streamOf = (...texts) => ReadableStream.from(texts.map((text) => new TextEncoder().encode(text)));

(async () => {
  const headers = new Headers([['B', ' 1 '], ['a', '2'], ['Set-Cookie', 'x=1'], ['set-cookie', 'y=2']]);
  headers.append('b', '3');
  console.log([...headers], headers.get('B'), headers.get('c'), headers.getSetCookie(), headers, `${headers.keys()}`);
  await show('bad name', () => headers.set('a b', 'c'));
  await show('bad value', () => headers.set('a', 'b\r\nc'));
  await show('wide value', () => headers.set('a', 'b中'));
  await show('bad pair', () => new Headers([['a']]));
  await show('too few', () => headers.append('a'));
  await show('immutable', () => Response.redirect('http://a.test').headers.delete('location'));

  const request = post({ body: new URLSearchParams({ a: '中 &' }), redirect: 'manual' });
  console.log(request);
  const copy = new Request(request.clone(), { method: 'PUT' });
  console.log(copy.method, await copy.text(), [...(await new Request(request).formData())], request.bodyUsed);
  await show('used', () => new Request(request));
  await show('relative', () => new Request('/a'));
  await show('credentials', () => new Request('http://u:p@a.test/'));
  await show('GET body', () => new Request('http://a.test', { body: 'a' }));
  await show('method', () => post({ method: 'TRACE' }));
  await show('duplex', () => post({ body: streamOf('a') }));
  const controller = new AbortController();
  const { signal } = post({ signal: controller.signal }).clone();
  controller.abort('why');
  console.log(signal.aborted, signal.reason);

  console.log(new Response(null, { status: 204, statusText: 'None' }), Response.error().type, Response.error().ok);
  await show('json', async () => [Response.json({}).headers.get('content-type'), await new Response('\ufeff[1]').json()]);
  await show('bytes', () => new Response(new Uint16Array([1, 2, 3]).subarray(1)).bytes());
  await show('buffer', () => new Response('ab').arrayBuffer());
  await show('blob', () => new Response(new Blob(['ab'], { type: 'Text/X' })).blob());
  await show('status', () => new Response('', { status: 99 }));
  await show('bodiless', () => new Response('a', { status: 304 }));
  const streamed = new Response(streamOf('a', 'b'));
  const twin = streamed.clone();
  console.log(await streamed.text(), streamed.bodyUsed, twin.bodyUsed, await twin.body.getReader().read(), twin.bodyUsed);
  await show('twice', () => streamed.text());
  await show('clone used', () => streamed.clone());
  await show('not bytes', () => new Response(ReadableStream.from(['a'])).text());

  const form = new FormData();
  form.append('a', '1');
  form.append('名 "字"', 'x\ny');
  form.append('a', '2');
  form.set('a', 3);
  form.append('file', new Blob(['\r\n--中'], { type: 'text/x' }), '报告 1.txt');
  form.append('unnamed', new Blob([]));
  for (const [name, value] of await new Response(form).formData()) {
    console.log([name, ...(typeof value === 'string' ? [value] : [value.name, value.type, await value.text()])]);
  }
  await show('not a form', () => new Response('a').formData());
  await show('cut form', () => new Response('--b\r\n', { headers: { 'content-type': 'multipart/form-data; boundary=b' } }).formData());

  for (const url of ['data:,a%20中#b', 'data:text/HTML; base64,PGI+', 'data:;charset=utf-8,a', 'data:;base64,a', 'ftp://a.test']) {
    await show(url, () => fetch(url).then(async (res) => [res.url, res.headers.get('content-type'), await res.text()]));
  }
})();
