async function work(name) {
  console.log(`${name} begins`);
  await null;
  console.log(`${name} goes on`);
  await null;
  console.log(`${name} ends`);
}

work('A');
work('B');
console.log('script ends');
