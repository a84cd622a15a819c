# Gyre takes V8 from this package: the library libnode, which exports V8's API, and V8's headers.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24.16.0
