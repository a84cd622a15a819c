// csv-parse: stream 10,000 rows from a file in small chunks (splitting UTF-8 sequences), with back-pressure and errors.
import { parse } from 'csv-parse';
import { parse as parseSync } from 'csv-parse/sync';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
const dir = fs.mkdtempSync(join(tmpdir(), 'csv-')),
  file = join(dir, 'sales.csv');
const cities = ['Zürich', '東京', '"Paris, ""TX"""', '"two\nlines"'];
try {
  await pipeline(function* () {
    yield '\ufeffid,city,cents\r\n';
    for (let i = 1; i <= 10000; i++) yield `${i},${cities[i % 4]},${(i * 37) % 1000}\r\n`;
  }, fs.createWriteStream(file));
  const totals = new Map(),
    parser = parse({ bom: true, columns: true });
  await pipeline(
    fs.createReadStream(file, { highWaterMark: 1021 }),
    parser,
    new Writable({
      objectMode: true,
      highWaterMark: 4,
      write(row, enc, done) {
        totals.set(row.city, (totals.get(row.city) ?? 0) + Number(row.cents));
        row.id % 100 ? done() : setImmediate(done);
      },
    }),
  );
  console.log(totals, parser.info.records, parser.info.lines, fs.statSync(file).size);
  for await (const row of fs.createReadStream(file).pipe(parse({ bom: true, cast: true, from: 2, to: 4 })))
    console.log(row);
  fs.writeFileSync(file, 'a,b\n1,2\n3,4,5\n');
  const input = fs.createReadStream(file);
  await pipeline(input, parse().resume()).catch((e) => console.log(e.code, e.message, input.destroyed));
  console.log(
    parseSync(Buffer.from('\ufeffk;v\n# note\né;1\n', 'utf16le'), {
      bom: true,
      delimiter: ';',
      comment: '#',
      columns: true,
    }),
  );
} finally {
  fs.rmSync(dir, { recursive: true });
}
