// Package sheet reads tables from CSV, TSV and xlsx files as people really
// save them, and keeps each cell's place so that an error can name it.
//
// [ReadFile] tells the format from the content, not the extension. It finds
// the encoding (UTF-8, UTF-16, GBK, Shift JIS or Windows-1252) and the
// separator, leaves out blank rows and tidies the spaces in each cell. Title
// rows stay, since only the caller knows what its header looks like.
//
// [Sheet.Numbers] reads cells as exact fractions. It takes a whole column at a
// time, because 1,234 means one thing beside 2,5 and another beside 2.5.
//
// The package links a large xlsx library, so packages that notebooks use for
// computing or plotting do not import it.
package sheet
