const readline = require('node:readline');
const { PassThrough } = require('node:stream');

process.env.TERM = 'xterm';
const [input, output] = [new PassThrough(), Object.assign(new PassThrough(), { columns: 20 })];
const completer = (line) => [['apple', 'apricot'].filter((word) => word.startsWith(line)), line];
const rl = readline.createInterface({ input, output, completer, terminal: true });
rl.on('line', (line) => console.log('line', [line], rl.history));
rl.on('SIGINT', () => console.log('SIGINT')).on('close', () => console.log('close'));

const keys = {
  type: 'one two 😀',
  backspace: '\x7f',
  wordLeft: '\x1bb',
  insert: '汉',
  killRight: '\x0b',
  home: '\x1b[H',
  yank: '\x19',
  delete: '\x1b[3~',
  end: '\x05',
  wrap: ' and a good deal more',
  deleteWord: '\x17',
  enter: '\r\n',
  prefix: 'a',
  complete: '\t',
  enterAgain: '\r',
  search: 't\x1b[A',
  back: '\x1b[B',
  interrupt: '\x03',
  killLeft: '\x15',
  close: '\x04',
};
(async () => {
  rl.prompt();
  for (const [name, sequence] of Object.entries(keys)) {
    input.write(sequence);
    await new Promise(setImmediate);
    console.log(name, [rl.line], rl.cursor, rl.getCursorPos());
  }
})();
