// Only on: v8
// JSON.parse's SyntaxError message tells the position, line and column of the mistake.
const texts = {
  'trailing comma': '{"size": 4,}',
  'missing comma': '[10 20]',
  'missing colon': '{"size" 4}',
  'single quotes': "{'size': 4}",
  'two documents': '[1]\n[2]',
  'open string': '{"size": "fou',
  'bad escape': '"a\\qb"',
  'third line': '{\n  "size": 4\n  "shape": "round"\n}',
};
for (const [label, text] of Object.entries(texts)) {
  try {
    JSON.parse(text);
    console.log(`${label}: accepted`);
  } catch ({ name, message }) {
    const position = /position (\d+)/.exec(message)?.[1];
    const place = /line (\d+) column (\d+)/.exec(message)?.slice(1).join(':');
    console.log(`${label}: ${name} position ${position} place ${place}`);
  }
}
