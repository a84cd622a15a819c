// Nothing is added, changed or reordered, whatever a shell makes of a name and however large the environment is.
const { execFileSync } = require('child_process');
const show = `const child = child_process.execFileSync('/usr/bin/env', ['-0'], { encoding: 'utf8' });
  JSON.stringify([Object.entries(process.env), child.split('\\0').slice(0, -1)])`;

function check(label, env) {
  const [own, childs] = JSON.parse(execFileSync(process.execPath, ['-p', show], { env, maxBuffer: 1e7 }));
  const given = Object.entries(env);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  console.log(
    label,
    same(own, given),
    same(
      childs,
      given.map((pair) => pair.join('=')),
    ),
  );
}

check('empty', {});
check('awkward', {
  z: 'last letter, first place',
  '名 前': '值\n"$x" \\ =\n',
  LC_ALL: '',
  PWD: '/stale',
  OLDPWD: '/nowhere',
  SHLVL: '7',
  _: 'underscore',
  IFS: 'x',
  PPID: 'parent',
  PATH: '/nowhere',
  gyre_home: '/nowhere',
  GYRE_ENVIRONMENT: '!',
  GYRE_ENVIRONMENT_FILE: '/nowhere',
  GYRE_DIRECTORY_DESCRIPTOR: '1',
  _JAVA_LAUNCHER_DEBUG: '1',
});
check('large', { a: 'a'.repeat(120_000), 'b.b': 'b'.repeat(120_000) });
