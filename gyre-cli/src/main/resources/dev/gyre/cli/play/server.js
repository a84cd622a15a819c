// Runs programs by asking "gyre play".

async function post(path, body) {
  const response = await fetch(path, { method: 'POST', body }).catch(() => {
    throw new Error('The playground does not answer. Is "gyre play" still running?');
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  if (response.status === 204) throw new Error('Stopped.');
  return text;
}

const pathOf = (job, { profile, module }) => `${job}/${profile}/${module ? 'mjs' : 'js'}`;

exports.page = (place) =>
  post(pathOf('run', place) + (place.order && `?${encodeURIComponent(place.order)}`), place.code);

exports.findings = async (place, depth) => JSON.parse(await post(pathOf(depth, place), place.code));

exports.stop = () => post('stop');
