name: gamebook-class
channels:
  - conda-forge
dependencies:
  - jupyterlab>=4.2
  - go-cgo>=1.26
  - jupyterhub>=5
