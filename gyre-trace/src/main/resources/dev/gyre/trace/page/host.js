// Messages to and from the playground, when it shows this page in a frame. They hold none of the
// program's text, so any other page that frames this one learns only which step is shown.

exports.tellHost = (message) => parent !== window && parent.postMessage(message, '*');

/** Calls the handler of each of a message's keys, in the handlers' order. */
exports.obeyHost = (handlers) => {
  window.onmessage = ({ source, data }) => {
    if (source !== parent) return;
    for (const [name, handle] of Object.entries(handlers)) if (data?.[name] !== undefined) handle(data[name]);
  };
};
