// async: callback-style control flow over the file system, timers and queues.
const async = require('async');
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const names = Array.from({ length: 20 }, (_, i) => `f${i}.txt`);
let dir,
  active = 0,
  peak = 0,
  tries = 0;
async.series(
  {
    files: (done) =>
      async.auto(
        {
          dir: (cb) => fs.mkdtemp(path.join(os.tmpdir(), 'async-'), (e, d) => cb(e, (dir = d))),
          write: [
            'dir',
            (r, cb) =>
              async.eachOfLimit(
                names,
                4,
                (n, i, next) => {
                  peak = Math.max(peak, ++active);
                  fs.writeFile(path.join(dir, n), 'x'.repeat(i), (e) => {
                    active--;
                    next(e);
                  });
                },
                cb,
              ),
          ],
          sizes: [
            'write',
            (r, cb) =>
              async.mapLimit(
                names.map((n) => path.join(dir, n)),
                3,
                fs.stat,
                cb,
              ),
          ],
        },
        (e, r) => done(e, { peak, sizes: r.sizes.map((s) => s.size).join() }),
      ),
    missing: (done) =>
      async.waterfall([(cb) => fs.readFile(path.join(dir, 'none'), cb), (data, cb) => cb(null, 'unreachable')], (e) =>
        done(null, [e.code, e.syscall]),
      ),
    retry: (done) =>
      async.retry({ times: 5, interval: 2 }, (cb) => cb(++tries < 3 ? new Error('again') : null, tries), done),
    timeout: (done) => async.timeout(function never() {}, 5)((e) => done(null, e.code)),
    priority: (done) => {
      const seen = [],
        q = async.priorityQueue((job, cb) => {
          seen.push(job);
          setImmediate(cb);
        }, 1);
      q.drain(() => done(null, seen));
      [
        ['c', 3],
        ['a', 1],
        ['b', 2],
      ].forEach(([job, p]) => q.push(job, p));
    },
    cargo: (done) => {
      const batches = [],
        c = async.cargo((jobs, cb) => {
          batches.push(jobs.join(''));
          process.nextTick(cb);
        }, 3);
      c.drain(() => done(null, batches));
      c.push([...'abcdefgh']);
    },
    deep: (done) =>
      async.reduce(
        Array.from({ length: 20000 }, (_, i) => i),
        0,
        async.ensureAsync((sum, n, cb) => cb(null, sum + n)),
        done,
      ),
    promises: async () => async.sortBy(['pear', 'fig', 'banana'], async (w) => w.length),
  },
  (err, results) => fs.rm(dir, { recursive: true }, () => console.log(err, results)),
);
