// A place is all that the page shows: a program (`code`, `module`, `profile`), the `lesson` or
// `draft` that it is, a `view`, and in that an `order`, a `step`, or what it is compared `against`.
// The address holds it, so that Back, a reload and a link all bring back the same page.
const { listDrafts, readDraft } = require('./drafts.js');
const { findLesson, lessons, profilesOf } = require('./lessons.js');

const VIEWS = ['code', 'predict', 'step', 'orders', 'compare'];

function programIn(fields) {
  if (fields.has('code')) return { code: fields.get('code'), module: fields.has('module') };
  const lesson = findLesson(fields.get('lesson'));
  const draft = fields.size === 0 ? listDrafts()[0] : readDraft(fields.get('draft'));
  if (!lesson && draft) return { draft: draft.id, code: draft.code, module: draft.module };
  const shown = lesson ?? lessons[0];
  return { lesson: shown, code: shown.code, module: shown.module };
}

/** Whatever is missing or unknown has a default. */
exports.toPlace = (hash) => {
  const fields = new URLSearchParams(hash.replace(/^#/, ''));
  const program = programIn(fields);
  const among = (name, allowed) => allowed.find((value) => value === fields.get(name)) ?? allowed[0];
  return {
    ...program,
    profile: among('profile', profilesOf(program)),
    view: among('view', VIEWS),
    order: fields.get('order') ?? '',
    against: fields.get('against') ?? '',
    step: Math.max(0, Number(fields.get('step')) || 0),
  };
};

exports.toHash = ({ lesson, draft, code, module, profile, view, order, against, step }) => {
  const fields = { profile, view: view !== 'code' && view, step, against, order };
  if (lesson) fields.lesson = lesson.file;
  else if (draft) fields.draft = draft;
  else fields.module = module && 'yes';
  const given = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  if (!lesson && !draft) given.set('code', code);
  return `#${given}`;
};
