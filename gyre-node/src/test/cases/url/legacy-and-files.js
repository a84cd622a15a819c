process.noDeprecation = true;
const url = require('url');

for (const text of ['/a?b=1&b=2', ' HTTP://me:p%40@Bücher.example:80\\a b?c#d ', '//host/a', 'mailto:a@b', 'http://[::1]']) {
  console.log(JSON.stringify(url.parse(text, true)));
}
console.log(url.format({ protocol: 'https', hostname: '::1', port: 8, pathname: 'a#b', query: { x: [1, 'é'] } }));
console.log(url.format(new URL('https://u:p@中文.example/?q#h'), { auth: false, fragment: false, unicode: true }));
for (const reference of ['', 'g', '../../../g', '?y', '//g', 'g/.', 'https:g']) {
  console.log(url.resolve('http://a/b/c/d?q#f', reference), url.resolve('b/c', reference));
}

for (const path of ['/a b/中文#?.txt', '/100%/back\\slash/', '/line\nbreak']) {
  const { href } = url.pathToFileURL(path);
  console.log(href, url.fileURLToPath(href) === path);
}
console.log(url.pathToFileURL('\\\\nas\\a b', { windows: true }).href, url.fileURLToPath('file:///c:/a', { windows: true }));
for (const text of ['http://a/', 'file://host/a', 'file:///a%2fb']) {
  try {
    url.fileURLToPath(text);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
console.log(url.urlToHttpOptions(new URL('http://u:%20@[::1]:81/a?b')));
console.log(url.domainToASCII('中文.example'), url.domainToUnicode('xn--fiq228c.example'), [url.domainToASCII('a b')]);
