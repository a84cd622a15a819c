class Navigator {
  get hardwareConcurrency() {
    return require('os').availableParallelism();
  }

  get language() {
    return new Intl.DateTimeFormat().resolvedOptions().locale;
  }

  get languages() {
    return [this.language];
  }

  get platform() {
    return `${require('os').type()} ${require('os').machine()}`;
  }

  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node)}`;
  }
}

module.exports = { Navigator, navigator: new Navigator() };
