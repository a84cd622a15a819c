// The small boxes that stand for frames and waiting tasks.
const { element } = require('./dom.js');
const words = require('./words.js');

const MOST_CHIPS = 24;

const more = (text) => element('li', 'more', text);

const chip = (className, name, detail) =>
  element('li', `chip ${className}`, element('b', '', name), ...(detail ? [element('small', '', detail)] : []));

function listed(items, draw) {
  const hidden = items.length - MOST_CHIPS;
  const drawn = items.slice(0, MOST_CHIPS).map((item) => draw(item));
  return hidden > 0 ? [...drawn, more(`${words.count(hidden)} more`)] : drawn;
}

/** It is filled in if the step is about this task. */
function taskChip(task, step, name, detail) {
  const { scheduled, run } = task;
  const made = chip(step.task === task ? 'solid' : '', name, detail);
  made.classList.toggle('internal', run?.end?.internal === true);
  made.title = scheduled.at ? `${scheduled.label}, from ${words.place(scheduled.at)}` : scheduled.label;
  return made;
}

/** A row of chips with a label at its left. */
const row = (label, chips) => element('li', 'row', element('span', '', label), element('ol', '', ...chips));

Object.assign(exports, { chip, listed, more, row, taskChip });
