// What has been typed, kept by the browser. Each draft has a key of its own, so tabs do not collide.
const PREFIX = 'gyre-draft:';

function read(id) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

exports.readDraft = read;

/** Newest first. */
exports.listDrafts = () => {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const drafts = ids.map((key) => read(key.slice(PREFIX.length))).filter(Boolean);
    return drafts.sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
};

/**
 * Keeps a change to what `before` holds, and gives the draft's id. It is a new draft if `before` was
 * none, or if another tab has changed that one meanwhile. Throws if the browser keeps nothing.
 */
exports.saveDraft = (before, { code, module }) => {
  const id = read(before.draft)?.code === before.code ? before.draft : crypto.randomUUID().slice(0, 8);
  localStorage.setItem(PREFIX + id, JSON.stringify({ id, code, module, savedAt: Date.now() }));
  return id;
};

exports.deleteDraft = (id) => localStorage.removeItem(PREFIX + id);
