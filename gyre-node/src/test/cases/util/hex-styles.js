const { styleText } = require('util');

for (const format of ['#f0A', ['bold', '#00ff00'], '#12', '#ggg']) {
  try {
    console.log(JSON.stringify(styleText(format, 'a\x1b[39mb', { validateStream: false })));
  } catch (error) {
    console.log(error.code, error.message);
  }
}
