// Package jupyter connects gamebook to the programs around it: it finds or
// installs Jupyter, finds the Go toolchain, and writes the kernelspec through
// which the one starts a kernel that can use the other.
package jupyter
