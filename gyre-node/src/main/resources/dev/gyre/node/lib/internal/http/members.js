// The HTTP classes are functions, since packages call them without `new`. This fills their prototypes.

/** As in Node, methods are enumerable, so that `for...in` mix-ins find them, and accessors are not. */
function defineMembers(prototype, members) {
  for (const key of Reflect.ownKeys(members)) {
    const descriptor = Object.getOwnPropertyDescriptor(members, key);
    Object.defineProperty(prototype, key, { ...descriptor, enumerable: 'value' in descriptor });
  }
}

function inherit(Class, Base, members) {
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  Object.setPrototypeOf(Class, Base);
  defineMembers(Class.prototype, members);
}

module.exports = { defineMembers, inherit };
