exports.byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so a program's text is never read as markup. */
exports.element = (tag, className, ...children) => {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
};

exports.shape = (tag, attributes, ...children) => {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
};

exports.button = (className, onClick, ...children) =>
  Object.assign(exports.element('button', className, ...children), { type: 'button', onclick: onClick });

/** The parts of a text in which backticks mark code. */
exports.prose = (text) => text.split('`').map((part, at) => (at % 2 ? exports.element('code', '', part) : part));
