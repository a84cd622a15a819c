const inputs = [
  'http://example.com',
  'http://example.com:80/a/b?c=d#e',
  'HTTPS://User:p w@EXAMPLE.com:444/a/../b c/%2e/?q=é\'#`x`',
  'http://中文.example/路径',
  'http://0x7f.1/',
  'http://1.2.3.999/',
  'http://[::ffff:1.2.3.4]:8/',
  'http://host:65536/',
  'file:///C|/a/../..',
  'mailto:someone@example.com?subject=x',
  'blob:https://example.com/id',
  '/rooted?x',
  '//other/a',
  '../up\\here',
  '',
];
for (const input of inputs) {
  const url = URL.parse(input, 'https://name@base.example/one/two/three?query');
  console.log(url && [url.href, url.origin, url.host, url.pathname, url.search, url.hash].join(' '));
}

const url = new URL('http://example.com/?b=2&a=1');
const params = url.searchParams;
params.append('c d', '中&~');
params.sort();
console.log(url.href);
Object.assign(url, { protocol: 'https', port: '443', hostname: 'b.example', pathname: 'x y', search: 'z=%zz+1', hash: 'h' });
console.log(url);
params.delete('z');
console.log(JSON.stringify(url), new URLSearchParams({ a: [1, 2] }).toString(), [...new URLSearchParams('?=&a&&b==')]);

try {
  new URL('no scheme');
} catch (error) {
  console.log(error.code, error.input, URL.canParse('no scheme'));
}

// 100 KB in each part that can be long, and the corners where those parts begin.
const long = 'é \'^x'.repeat(20_000);
for (const text of [`http://h/${long}/.`, `http://h?${long}`, `http://h#${long}`, `data:,${long}`, `/${long}`, long]) {
  const { href } = new URL(text, 'http://base/');
  console.log(href.length, href.slice(0, 40), href.slice(-20));
}
for (const text of ['C|/../a', '/d:/./%2e%2E/', 'x y/..', '\\a\\b/c\\..', 'a:b c?d\'#`', 'a:/b\\/../ c', ' ws:\\h\\a/b\t ?\' ']) {
  console.log(new URL(text, 'file:///C:/one/two').href, new URL(text, 'http://base/one/two').href);
}
