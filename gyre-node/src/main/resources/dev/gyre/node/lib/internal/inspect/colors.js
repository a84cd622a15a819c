/** The codes that turn each effect on and off. */
const colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
};

const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];
const BRIGHT_HUES = HUES.map((hue) => (hue === 'black' ? 'gray' : `${hue}Bright`));

function addHues(hues, firstCode) {
  hues.forEach((hue, i) => (colors[hue] = [firstCode + i, 39]));
  hues.forEach((hue, i) => (colors[`bg${hue[0].toUpperCase()}${hue.slice(1)}`] = [firstCode + 10 + i, 49]));
}

addHues(HUES, 30);
colors.framed = [51, 54];
colors.overlined = [53, 55];
addHues(BRIGHT_HUES, 90);

const ALIASES = {
  gray: ['grey', 'blackBright'],
  bgGray: ['bgGrey', 'bgBlackBright'],
  dim: ['faint'],
  strikethrough: ['crossedout', 'strikeThrough', 'crossedOut'],
  hidden: ['conceal'],
  inverse: ['swapColors', 'swapcolors'],
  doubleunderline: ['doubleUnderline'],
};
for (const [name, aliases] of Object.entries(ALIASES)) {
  for (const alias of aliases) {
    Object.defineProperty(colors, alias, {
      get: () => colors[name],
      set(codes) {
        colors[name] = codes;
      },
      configurable: true,
    });
  }
}

const styles = {
  __proto__: null,
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};

module.exports = { colors, styles };
