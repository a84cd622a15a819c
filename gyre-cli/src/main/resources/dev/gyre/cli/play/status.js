// The line under the header.
const { byId } = require('./dom.js');

const inTone =
  (tone) =>
  (...parts) => {
    byId('status').className = tone;
    byId('status').replaceChildren(...parts);
  };

exports.note = inTone('');
exports.announce = inTone('news');
exports.complain = inTone('problem');
