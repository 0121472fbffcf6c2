// Package notebook reads, changes and writes Jupyter notebook files (nbformat 4).
//
// Fields that it does not know are kept, and a notebook is written exactly as
// Jupyter writes it, so that going through either makes no difference in
// version control.
package notebook
