// Package display shows rich output in a notebook.
//
// A cell shows its last expression, so display.HTML("<b>hi</b>") is a whole
// cell; [Display] shows something from the middle of one. Any value can show
// itself by having one of the methods that [Auto] lists.
//
// The names match those of gophernotes, whose notebooks run unchanged. Outside
// a notebook, [Display] prints the plain text and [Input] reads standard input.
package display
