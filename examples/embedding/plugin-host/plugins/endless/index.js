exports.review = () => {
  while (true) {}
};
