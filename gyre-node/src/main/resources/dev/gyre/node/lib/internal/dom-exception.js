const { asWebInterface } = require('internal/web-interface');

// In the order of their legacy codes, from 1. Three constants have no error name.
const LEGACY_ERRORS = Object.entries({
  INDEX_SIZE_ERR: 'IndexSizeError',
  DOMSTRING_SIZE_ERR: null,
  HIERARCHY_REQUEST_ERR: 'HierarchyRequestError',
  WRONG_DOCUMENT_ERR: 'WrongDocumentError',
  INVALID_CHARACTER_ERR: 'InvalidCharacterError',
  NO_DATA_ALLOWED_ERR: null,
  NO_MODIFICATION_ALLOWED_ERR: 'NoModificationAllowedError',
  NOT_FOUND_ERR: 'NotFoundError',
  NOT_SUPPORTED_ERR: 'NotSupportedError',
  INUSE_ATTRIBUTE_ERR: 'InUseAttributeError',
  INVALID_STATE_ERR: 'InvalidStateError',
  SYNTAX_ERR: 'SyntaxError',
  INVALID_MODIFICATION_ERR: 'InvalidModificationError',
  NAMESPACE_ERR: 'NamespaceError',
  INVALID_ACCESS_ERR: 'InvalidAccessError',
  VALIDATION_ERR: null,
  TYPE_MISMATCH_ERR: 'TypeMismatchError',
  SECURITY_ERR: 'SecurityError',
  NETWORK_ERR: 'NetworkError',
  ABORT_ERR: 'AbortError',
  URL_MISMATCH_ERR: 'URLMismatchError',
  QUOTA_EXCEEDED_ERR: 'QuotaExceededError',
  TIMEOUT_ERR: 'TimeoutError',
  INVALID_NODE_TYPE_ERR: 'InvalidNodeTypeError',
  DATA_CLONE_ERR: 'DataCloneError',
});

const details = new WeakMap();

function detailsOf(exception) {
  if (!details.has(exception)) throw require('internal/errors').invalidThis('DOMException');
  return details.get(exception);
}

class DOMException {
  constructor(message = '', nameOrOptions = 'Error') {
    const options = typeof nameOrOptions === 'object' && nameOrOptions !== null ? nameOrOptions : undefined;
    // A real error, whose class does not inherit from Error's constructor.
    const exception = Object.setPrototypeOf(new Error(undefined, options), new.target.prototype);
    details.set(exception, { message: `${message}`, name: `${options ? options.name : nameOrOptions}` });
    Error.captureStackTrace(exception, new.target);
    return exception;
  }

  get name() {
    return detailsOf(this).name;
  }

  get message() {
    return detailsOf(this).message;
  }

  get code() {
    const { name } = detailsOf(this);
    return LEGACY_ERRORS.findIndex(([, errorName]) => errorName === name) + 1;
  }
}

Object.setPrototypeOf(DOMException.prototype, Error.prototype);
asWebInterface(DOMException);
LEGACY_ERRORS.forEach(([constant], index) => {
  for (const owner of [DOMException, DOMException.prototype]) {
    Object.defineProperty(owner, constant, { value: index + 1, enumerable: true });
  }
});

module.exports = { DOMException, isDOMException: (value) => details.has(value) };
