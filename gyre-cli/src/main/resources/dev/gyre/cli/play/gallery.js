// The two selectors: of lessons and drafts, and of profiles.
const { toPlace } = require('./address.js');
const { byId, element } = require('./dom.js');
const { listDrafts } = require('./drafts.js');
const { isExported, lessons, PROFILES, profilesOf } = require('./lessons.js');

const group = (label, options) =>
  options.length > 0 ? [Object.assign(element('optgroup', '', ...options), { label })] : [];
const lessonOption = (lesson, suffix = '') => new Option(lesson.title + suffix, `lesson=${lesson.file}`);

function draftOption({ id, code, savedAt }) {
  const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
  return new Option(`${time}  ${code.trim().split('\n')[0].slice(0, 40)}`, `draft=${id}`);
}

exports.showSelectors = (place) => {
  const { lesson, draft, profile } = place;
  const { true: offered = [], false: others = [] } = Object.groupBy(lessons, (it) => it.profiles.includes(profile));
  byId('gallery').replaceChildren(
    ...(lesson || draft ? [] : [new Option(place.code ? 'A program from a link' : 'A new program', 'this')]),
    ...[...Map.groupBy(offered, (it) => it.chapter)].flatMap(([chapter, its]) =>
      group(
        chapter,
        its.map((it) => lessonOption(it)),
      ),
    ),
    ...group(
      'In another profile',
      others.map((it) => lessonOption(it, ` (${PROFILES[it.profiles[0]]})`)),
    ),
    ...group('Your drafts', isExported ? [] : [new Option('New…', 'code='), ...listDrafts().map(draftOption)]),
  );
  byId('gallery').value = lesson ? `lesson=${lesson.file}` : draft ? `draft=${draft}` : 'this';
  byId('profile').replaceChildren(...Object.entries(PROFILES).map(([value, name]) => new Option(name, value)));
  for (const option of byId('profile').options) option.disabled = !profilesOf(place).includes(option.value);
  byId('profile').value = profile;
};

/** A lesson that the profile does not offer opens in one that does. */
exports.chosenPlace = () => toPlace(`${byId('gallery').value}&profile=${byId('profile').value}`);
