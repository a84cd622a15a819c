process.noDeprecation = true;
const punycode = require('punycode');
const querystring = require('querystring');

console.log(querystring.parse('a=1&a=2&a=3&&b&c=x+y%21&%E4%B8%AD=%zz&__proto__=kept'));
console.log(querystring.parse('a:1;;b:2;;c:3', ';;', ':', { maxKeys: 2 }));
console.log(querystring.stringify({ a: [1, true], b: [], 'c d': '中', e: null, f: NaN, g: 2n }));

for (const text of ['bücher', '中文', 'a😀-b', 'plain']) {
  const encoded = punycode.encode(text);
  console.log(encoded, punycode.decode(encoded) === text);
}
console.log(punycode.toASCII('me@bücher。example'), punycode.toUnicode('xn--bcher-kva.example'));
