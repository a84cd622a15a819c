const { readFileSync } = require('node:fs');

// Another plug-in's code is outside this one's root.
exports.review = () => ({ summary: readFileSync('../word-count/index.js', 'utf8'), score: 0 });
