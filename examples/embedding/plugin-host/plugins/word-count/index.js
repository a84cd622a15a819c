const { writeFile } = require('node:fs/promises');
const { dataFolder, say } = require('host');

exports.review = async ({ title, text }) => {
  const words = text.split(/\s+/);
  await writeFile(`${dataFolder}/words.txt`, words.toSorted().join('\n'));
  say('saved the word list');
  return { summary: `${title} has ${words.length} words`, score: words.length };
};
