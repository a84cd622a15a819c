// The learner orders the output's lines, and is taken to where the guess first went wrong.
const { button, byId, element } = require('./dom.js');
const { traceOf } = require('./runs.js');
const status = require('./status.js');

const MOST_LINES = 30;

function shuffled(texts) {
  const drawn = texts.map((text) => ({ text, lot: Math.random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ text }) => text);
}

function judge(guess, lines, go) {
  const wrong = lines.findIndex((line, at) => line.text !== guess[at]);
  if (wrong < 0) {
    status.announce(
      'Right, every line. ',
      button('link', () => go({ view: 'step' }), 'Step through it'),
    );
    return;
  }
  const guessed = lines.find((line, at) => at > wrong && line.text === guess[wrong]);
  const remark = `Line ${wrong + 1} of the output is “${lines[wrong].text}”. You expected “${guessed.text}”.`;
  go({ view: 'step', step: lines[wrong].index }, { ask: [lines[wrong].index, guessed.index], remark });
}

exports.showPrediction = async (place, { mayRun, isCurrent, go }) => {
  const { lines, finish } = (await traceOf(place, mayRun)).recording;
  if (!isCurrent()) return undefined;
  if (finish.message || (finish.failure && lines.length < 2)) throw new Error(finish.message ?? finish.failure.message);
  if (lines.length < 2 || lines.length > MOST_LINES) {
    throw new Error(`A prediction needs from 2 to ${MOST_LINES} lines of output, and this prints ${lines.length}.`);
  }
  const guess = [];
  const unplaced = shuffled(lines.map(({ text }) => text));

  const items = (from, to) =>
    from.map((text, at) => {
      const move = () => {
        to.push(...from.splice(at, 1));
        draw();
        (byId('unplaced').querySelector('button') ?? byId('check')).focus();
      };
      return element('li', '', button('', move, element('samp', '', text || '(an empty line)')));
    });
  function draw() {
    byId('guess').replaceChildren(...items(guess, unplaced));
    byId('unplaced').replaceChildren(...items(unplaced, guess));
    byId('check').disabled = unplaced.length > 0;
  }

  draw();
  byId('check').onclick = () => judge(guess, lines, go);
  return 'predict';
};
