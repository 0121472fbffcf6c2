// Package table holds a small table of results and prints it as aligned text,
// Markdown, HTML, CSV or JSON. In a notebook a [Table] shows itself.
//
// A [Cell] has a text for people and, if it is a number, a value for programs:
// Percent(0.42068, 1) is "42.1%" in text, Markdown and HTML, and 0.42068 in
// CSV and JSON.
//
// Text stays text in every format, so it may come from a user's file: it
// cannot become markup, a spreadsheet formula or a terminal escape sequence.
package table
