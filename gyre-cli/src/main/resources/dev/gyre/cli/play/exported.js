// Stands in for the server in an exported course, whose runs were all made beforehand.

const CANNOT = 'These pages hold only the runs of the lessons. To run other programs, use "gyre play".';

function load({ lesson, profile }) {
  return new Promise((resolve, reject) => {
    if (!lesson) throw new Error(CANNOT);
    const script = Object.assign(document.createElement('script'), { src: `runs/${lesson.file}.${profile}.js` });
    script.onload = () => resolve(script.runs);
    script.onerror = () => reject(new Error(`The file ${script.getAttribute('src')} is missing.`));
    document.head.append(script);
    script.remove();
  });
}

exports.page = async (place) => {
  const { pages } = await load(place);
  if (!Object.hasOwn(pages, place.order)) throw new Error(CANNOT);
  return pages[place.order];
};

exports.findings = async (place) => (await load(place)).findings;

exports.stop = async () => {};
