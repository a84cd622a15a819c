// prettier: format six languages (parsers load by dynamic import), resolve a config file, report a syntax error.
import * as prettier from 'prettier';
import { mkdtemp, writeFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
const sources = {
  'a.js':
    'export default async function load({id,retries=3},...rest){for await(const x of fetchAll(id)){if(!x.ok)throw new Error(`bad ${x.id}`);else rest.push(x.items.filter(i=>i.price>10).map(i=>({...i,tax:i.price*.2})))}return "done"}',
  'b.ts':
    'interface A<T extends object={}>{readonly a?:T,b:(x:number)=>void};type U="alpha"|"beta"|"gamma"|"delta"|"epsilon"|"zeta"|"eta"',
  'c.css': '@media (min-width:640px){.a>.b,.c:hover{color:#FFF;margin:0 0 0 .5em}}',
  'd.md': 'Title\n===\n* one\n* two\n\n|a|漢字|\n|-|-:|\n|long cell|1|\n',
  'e.yaml': 'a:   1\nlist:\n    - "x"\n    - {k:   v}\n',
  'f.json': '{"a":[1,2,{"b":null}],"c":"d"}',
};
const dir = await mkdtemp(join(tmpdir(), 'prettier-'));
try {
  await writeFile(join(dir, '.prettierrc'), 'singleQuote: true\nprintWidth: 60\n');
  for (const [name, text] of Object.entries(sources)) {
    const filepath = join(dir, name);
    const options = { ...(await prettier.resolveConfig(filepath)), filepath };
    const out = await prettier.format(text, options);
    console.log(`--- ${name} stable=${await prettier.check(out, options)}\n${out}`);
  }
  await prettier
    .format('const x = {a:;', { parser: 'babel' })
    .catch((e) => console.log(e.name, JSON.stringify(e.loc.start)));
} finally {
  await rm(dir, { recursive: true });
}
