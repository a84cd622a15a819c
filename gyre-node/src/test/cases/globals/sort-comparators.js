// Comparators that break the rules give Node's order, ties included, in every method and context.
const vm = require('node:vm');

function report(log) {
  const numbers = (length, kinds, seed) => Array.from({ length }, () => (seed = (seed * 48271) % 2147483647) % kinds);
  const digest = (list) => Array.from(list).reduce((sum, x) => (sum * 31 + Number(x.id ?? x)) % 1000003, 0);
  const comparators = [
    (a, b) => (a > b ? 1 : -1),
    (a, b) => (a >= b ? 1 : -1),
    (a, b) => (a < b ? 1 : -1),
    (a, b) => (a < b ? -1 : 0),
    (a, b) => (a > b ? 1 : 0),
    (a, b) => -(a < b),
    (a, b) => a > b,
    (a, b) => `${a - b}`,
    (a) => (a > 5 ? -1 : 0),
    () => -1,
    () => 1,
    () => NaN,
  ];
  for (const compare of comparators) {
    const digests = [9, 40, 64, 200].flatMap((length) => {
      const keys = numbers(length, 10, length);
      const items = keys.map((key, id) => ({ key, id }));
      const byKey = (a, b) => compare(a.key, b.key);
      return [items.toSorted(byKey), items.sort(byKey), Int16Array.from(keys).sort(compare)].map(digest);
    });
    log(`${compare}`, digests.join(' '));
  }

  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  log('seeded shuffle', digest(numbers(52, 1000, 1).sort(random)), digest(Uint32Array.from(numbers(99, 1e3, 1)).sort(random)));
  const many = numbers(300, 1000, 2);
  log('a shuffle loses nothing', `${many.toSorted(random).sort()}` === `${many.toSorted()}`);

  const careless = (a, b) => (a > b ? 1 : -1);
  const gappy = Object.assign(numbers(80, 5, 3), { 3: undefined, length: 90 });
  delete gappy[7];
  log('copy', gappy.toSorted(careless).join(''), Object.keys(gappy.toSorted(careless)).length);
  log('holes', gappy.sort(careless).join(''), Object.keys(gappy).length, gappy.length);
  log('array-like', JSON.stringify([].sort.call({ 0: 2, 2: 1, 3: undefined, length: 5 }, careless)));
  const big = BigInt64Array.of(2n, -1n, 3n);
  log('typed copy', `${big.toSorted((a, b) => a > b)}`, `${big}`, many.toSorted(careless) instanceof Array);

  const untouched = many.slice();
  for (const attempt of [
    () => many.sort(null),
    () => many.sort(() => 1n),
    () => Object.freeze(many.slice()).sort(careless),
    () => [].sort.call(undefined, careless),
    () => big.sort.call(many, careless),
    () => [].toSorted.call({ length: 2 ** 32 }, careless),
    () => new many.sort(),
  ]) {
    try {
      log(attempt());
    } catch (error) {
      log(error.name, `${many}` === `${untouched}`);
    }
  }
  for (const method of [[].sort, [].toSorted, big.sort, big.toSorted]) log(`${method}`, method.length, Reflect.ownKeys(method).join());
  log(JSON.stringify(Object.getOwnPropertyDescriptor(Array.prototype, 'sort')));
}

const [here, there] = [[], []];
report((...words) => here.push(words.join(' ')));
vm.runInNewContext(`(${report})`)((...words) => there.push(words.join(' ')));
console.log(here.join('\n'));
console.log('the same in a context:', `${here}` === `${there}`);
