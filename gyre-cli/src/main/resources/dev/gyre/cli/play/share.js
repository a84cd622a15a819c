// Links and downloads.
const { toHash } = require('./address.js');
const { byId, element } = require('./dom.js');
const { isExported } = require('./lessons.js');
const { traceOf } = require('./runs.js');

exports.offerLink = (place) => {
  // A draft is only in this browser, so its link carries the code.
  byId('link').value = new URL(toHash({ ...place, draft: undefined }), location.href).href;
  byId('link-advice').textContent = isExported
    ? 'It opens for anyone who can reach these pages.'
    : "It opens here while this playground runs. Anywhere else, paste it into another playground's page. " +
      'Nothing runs until Run is pressed.';
  byId('copy').onclick = () => navigator.clipboard.writeText(byId('link').value);
  byId('sharing').showModal();
  byId('link').select();
};

/** Each start of the server has a new address, so only what follows a link's # is used. */
exports.onLinkPasted = (open) =>
  document.addEventListener(
    'paste',
    (event) => {
      const hash = /^(?:https?|file):\S+(#profile=\S+)\s*$/.exec(event.clipboardData.getData('text'))?.[1];
      if (!hash) return;
      event.preventDefault();
      event.stopPropagation();
      open(hash);
    },
    { capture: true },
  );

exports.download = async (place) => {
  const { page } = await traceOf(place, true);
  const href = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
  const name = place.lesson?.file.replace(/\.m?js$/, '') ?? 'program';
  Object.assign(element('a'), { href, download: `${name}.${place.profile}.html` }).click();
  URL.revokeObjectURL(href);
};
