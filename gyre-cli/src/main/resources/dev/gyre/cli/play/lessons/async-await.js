async function inner() {
  console.log('inner');
}

async function outer() {
  await inner();
  console.log('after await');
}

outer();
Promise.resolve().then(() => console.log('then'));
console.log('script');
