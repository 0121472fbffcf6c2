name: gamebook
channels:
  - conda-forge
dependencies:
  - jupyterlab>=4.2
  - go-cgo>=1.26
