// The course, which course.js has put on the window.
const { isExported, lessons, sources } = window.course;

exports.isExported = isExported;

exports.PROFILES = { node24: 'Node 24', node10: 'Node 10', browser: 'Browser' };

exports.lessons = lessons.map((lesson) => ({
  ...lesson,
  code: sources[lesson.file],
  module: lesson.file.endsWith('.mjs'),
  profiles: Object.keys(lesson.prints),
}));

exports.findLesson = (file) => exports.lessons.find((lesson) => lesson.file === file);

exports.profilesOf = ({ lesson }) => lesson?.profiles ?? Object.keys(exports.PROFILES);
