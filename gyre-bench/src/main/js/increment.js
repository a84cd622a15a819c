exports.increment = (n) => n + 1;
