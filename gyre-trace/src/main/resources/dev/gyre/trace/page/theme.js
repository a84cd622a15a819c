// Light or dark: the system's choice, until the reader makes one.
const KEY = 'gyre-theme';
const { style } = document.documentElement;

/** A sandboxed frame, or a browser set to keep nothing, has no storage. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

exports.chosenTheme = () => style.colorScheme;
exports.setTheme = (theme) => (style.colorScheme = theme);

exports.toggleTheme = () => {
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
  withStorage((storage) => storage.setItem(KEY, style.colorScheme));
};

style.colorScheme = withStorage((storage) => storage.getItem(KEY)) ?? '';
