name: gamebook
channels:
  - conda-forge
dependencies:
  - jupyterlab>=4.2
  - rfc3987 # without it, every Jupyter command spends seconds loading a slower stand-in
  - go-cgo>=1.26
