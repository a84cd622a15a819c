const unquote = (word) => word.replace(/"((?:\\.|[^"])*)"/g, (_, inside) => inside.replace(/\\(.)/g, '$1'));

/** The words of NODE_OPTIONS, in which double quotes keep spaces. */
exports.split = (text) => (text.match(/(?:"(?:\\.|[^"])*"|\S)+/g) ?? []).map(unquote);
