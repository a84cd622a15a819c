setTimeout(() => console.log('timer'), 0);

new Promise((resolve) => {
  console.log('executor');
  resolve();
})
  .then(() => console.log('first then'))
  .then(() => console.log('second then'));

console.log('script');
