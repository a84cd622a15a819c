function request(query, milliseconds) {
  return new Promise((respond) => setTimeout(respond, milliseconds, query));
}

async function search(query, milliseconds) {
  console.log(`asked for "${query}"`);
  const results = await request(query, milliseconds);
  console.log(`showing "${results}"`);
}

search('ca', 80);
search('cat', 20);
