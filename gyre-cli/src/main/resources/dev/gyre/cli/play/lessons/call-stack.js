function inner() {
  setTimeout(function later() {
    console.log('later');
  }, 0);
  console.log('inner');
}

function outer() {
  console.log('outer begins');
  inner();
  console.log('outer ends');
}

outer();
console.log('script ends');
