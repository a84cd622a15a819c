const { lazyProperties } = require('internal/lazy');

const codecs = () => require('internal/web-streams/codecs');

module.exports = lazyProperties(
  { ...require('internal/web-streams/classes') },
  {
    TextEncoderStream: () => codecs().TextEncoderStream,
    TextDecoderStream: () => codecs().TextDecoderStream,
    CompressionStream: () => codecs().CompressionStream,
    DecompressionStream: () => codecs().DecompressionStream,
  },
);
