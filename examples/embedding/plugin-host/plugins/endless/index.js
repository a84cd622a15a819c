exports.review = () => {
  for (;;);
};
