const fs = require('fs');
const os = require('os');

const home = process.cwd();
const folder = fs.mkdtempSync(`${os.tmpdir()}/text `);
process.chdir(folder);
const long = '汉字'.repeat(30_000);
const contents = ['', '\uFEFFa\r\nb', Buffer.from([0x61, 0xed, 0xa0, 0x80, 0xe6]), long];
for (const content of contents) {
  fs.writeFileSync('汉 a.txt', content);
  const text = fs.readFileSync('汉 a.txt', { encoding: 'utf-8' });
  console.log(text === long || [...text].map((character) => character.codePointAt(0)));
}
for (const path of ['missing', '.', '', '汉 a.txt/below']) {
  try {
    fs.readFileSync(path, 'utf8');
  } catch (error) {
    console.log(error.message);
  }
}
console.log(fs.readFileSync('made', { encoding: 'utf8', flag: 'a+' }) === '');
process.chdir(home);
fs.rmSync(folder, { recursive: true });
