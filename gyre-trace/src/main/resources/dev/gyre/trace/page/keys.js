// Which key does what in the stepper, wherever the focus is.
const ACTIONS = {
  ArrowRight: 'forward',
  ArrowLeft: 'back',
  'Shift+ArrowRight': 'nextCallback',
  'Shift+ArrowLeft': 'previousCallback',
  // A presenter's remote control sends these two.
  PageDown: 'forward',
  PageUp: 'back',
  Home: 'first',
  End: 'last',
  Escape: 'closeWhy',
  ' ': 'play',
};

/** Makes a handler of `keydown` that calls `perform` with an action's name. */
exports.onSteppingKey = (perform) => (event) => {
  const action = ACTIONS[`${event.shiftKey ? 'Shift+' : ''}${event.key}`];
  const pressesControl = event.key === ' ' && event.target.matches('button, select, summary, [type=checkbox]');
  if (action && !pressesControl && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    perform(action);
  }
};
