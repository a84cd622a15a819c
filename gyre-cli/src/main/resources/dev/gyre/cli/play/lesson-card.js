// What is said beside the editor.
const { toPlace } = require('./address.js');
const { byId, prose } = require('./dom.js');
const { lessons, PROFILES } = require('./lessons.js');

const OWN = {
  draft: ['Your draft', 'This browser keeps it as you type. Run it, or first predict what it prints.'],
  link: ['From a link', 'Read it before you run it. It becomes a draft of yours once you change it.'],
  empty: ['A new program', 'Type one. It runs on a virtual clock, with a folder and a loopback network of its own.'],
};

function showNeighbour(id, lesson, profile, label, go) {
  byId(id).hidden = !lesson;
  byId(id).textContent = lesson ? label(lesson.title) : '';
  byId(id).onclick = () => go(toPlace(`lesson=${lesson.file}&profile=${profile}`));
}

exports.showLessonCard = ({ lesson, draft, code, profile }, go) => {
  const [title, text] = lesson ? [lesson.title, lesson.text] : OWN[draft ? 'draft' : code ? 'link' : 'empty'];
  if (byId('title').textContent !== title) byId('answer').open = false;
  byId('title').textContent = title;
  byId('text').replaceChildren(...prose(text));
  byId('delete-draft').hidden = !draft;
  for (const id of ['chapter', 'answer', 'neighbours']) byId(id).hidden = !lesson;
  if (!lesson) return;
  const offered = lessons.filter(({ profiles }) => profiles.includes(profile));
  const at = offered.indexOf(lesson);
  byId('chapter').textContent = `${lesson.chapter} · ${at + 1} of ${offered.length}`;
  byId('answer').firstElementChild.textContent = `The answer (${PROFILES[profile]})`;
  byId('prints').textContent = lesson.prints[profile].join('\n');
  byId('explanation').replaceChildren(...prose(lesson.answer));
  showNeighbour('previous', offered[at - 1], profile, (name) => `← ${name}`, go);
  showNeighbour('next', offered[at + 1], profile, (name) => `${name} →`, go);
};
