// A caught stack overflow leaves the runtime whole, even if something was first used at that depth.
const uses = [
  () => new Intl.NumberFormat('en-US').format(1234),
  () => require('zlib').gunzipSync(require('zlib').gzipSync('text')).toString(),
  () => require('crypto').createHash('md5').update('').digest('hex').slice(0, 6),
  () => /(\d+)-\1/u.test('12-12'),
  () => new URL('http://a.test/b/../c').pathname,
];
function descend(use) {
  try {
    descend(use);
  } catch {
    use();
  }
}
for (const use of uses) {
  try {
    descend(use);
  } catch {}
  try {
    console.log(use());
  } catch (error) {
    console.log(`failed: ${error.name}`);
  }
}
