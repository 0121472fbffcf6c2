name: gamebook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - jupyterlab>=4.2
  - go-cgo>=1.26
