// marked: GitHub-flavoured Markdown, the lexer, a custom extension and an async token walker.
import { Marked, marked } from 'marked';
const doc = [
  '# Release *notes*',
  '',
  'Some **bold**, ~~gone~~, `a < b`, «_émphasis_» and [a link][ref].',
  '',
  '> quoted',
  '> - nested',
  '>   1. deeper',
  '',
  '- [x] done',
  '- [ ] open',
  '',
  '| name | qty |',
  '|:--|--:|',
  '| tea \\| milk | 2 |',
  '',
  '```java',
  'List<String> xs = List.of("a");',
  '```',
  '',
  '[ref]: /docs/ü "The docs"',
].join('\n');
console.log(marked.parse(doc));
console.log(
  marked
    .lexer(doc)
    .map((t) => t.type)
    .filter((t) => t !== 'space')
    .join(' '),
);
const custom = new Marked({
  async: true,
  extensions: [
    {
      name: 'ticket',
      level: 'inline',
      start: (src) => src.indexOf('@'),
      tokenizer(src) {
        const m = /^@([A-Z]+-\d+)/.exec(src);
        return m ? { type: 'ticket', raw: m[0], id: m[1] } : undefined;
      },
      renderer: (t) => `<a href="/t/${t.id}">${t.title}</a>`,
    },
  ],
  async walkTokens(t) {
    if (t.type === 'ticket') t.title = await new Promise((r) => setTimeout(r, 1, `Ticket ${t.id}`));
  },
});
console.log(await custom.parse('Fixes @SHOP-12 and *@OPS-7*.'));
const big = marked.parse(Array.from({ length: 200 }, (_, i) => doc.replace('notes', `n${i}`)).join('\n\n'));
console.log(big.length, big.match(/<table>/g).length);
