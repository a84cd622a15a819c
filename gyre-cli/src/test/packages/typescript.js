// typescript: transpile a module, then type-check and emit a two-file program from disk and run the result.
const ts = require('typescript');
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
console.log(
  ts.transpileModule(
    'enum Color { Red, Green }\nexport class Box<T> { constructor(private v?: T) {} get = () => this.v ?? Color.Red; }',
    { compilerOptions: { target: 'es2017', module: 'commonjs', newLine: 'lf' } },
  ).outputText,
);
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'typescript-'));
try {
  fs.writeFileSync(
    path.join(dir, 'shapes.ts'),
    `
export type Shape = { kind: 'square'; side: number } | { kind: 'rect'; w: number; h: number };
export function area(s: Shape) { return s.kind === 'square' ? s.side ** 2 : s.w * s.h; }
export const pluck = <T, K extends keyof T>(xs: T[], k: K) => xs.map((x) => x[k]);`,
  );
  fs.writeFileSync(
    path.join(dir, 'main.ts'),
    `import { area, pluck, Shape } from './shapes';
const shapes: Shape[] = [{ kind: 'square', side: 3 }, { kind: 'rect', w: 2, h: 5 }];
export const total: string = shapes.map(area).reduce((a, b) => a + b);
export const kinds = pluck(shapes, 'kind');
export const first = (s?: Shape) => s.side;`,
  );
  const program = ts.createProgram([path.join(dir, 'main.ts')], {
    strict: true,
    target: ts.ScriptTarget.ES2020,
    module: ts.ModuleKind.CommonJS,
    lib: ['lib.es2020.d.ts'],
    types: [],
    skipLibCheck: true,
    declaration: true,
    newLine: ts.NewLineKind.LineFeed,
    outDir: path.join(dir, 'out'),
  });
  for (const d of ts.getPreEmitDiagnostics(program)) {
    const { line, character } = d.file.getLineAndCharacterOfPosition(d.start);
    console.log(
      `${path.basename(d.file.fileName)}:${line + 1}:${character + 1} TS${d.code} ${ts.flattenDiagnosticMessageText(d.messageText, '\n')}`,
    );
  }
  program.emit();
  console.log(fs.readdirSync(path.join(dir, 'out')).sort());
  console.log(fs.readFileSync(path.join(dir, 'out', 'main.d.ts'), 'utf8'));
  const { total, kinds } = require(path.join(dir, 'out', 'main.js'));
  console.log(total, kinds);
} finally {
  fs.rmSync(dir, { recursive: true });
}
