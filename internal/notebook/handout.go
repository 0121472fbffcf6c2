package notebook

import (
	"fmt"
	"strings"
)

// What stands in for a solution. The shipped nbgrader configuration says the same.
var (
	codeStub = []string{"// YOUR CODE HERE", `panic("not written yet")`}
	textStub = []string{"YOUR ANSWER HERE"}
)

// Handout turns an exercise in nbgrader's format into the student's copy, as
// "nbgrader generate_assignment" does: each solution gives way to a stub, and
// hidden tests, mark schemes and outputs go. It returns the number of solutions
// removed. After an error the notebook is half changed and must not be saved.
func (nb *Notebook) Handout() (solutions int, err error) {
	for i := range nb.Cells {
		n, err := nb.Cells[i].handout()
		if err != nil {
			return 0, fmt.Errorf("cell %d: %w", i+1, err)
		}
		solutions += n
	}
	delete(nb.Metadata, "widgets") // saved widget state is output too
	return solutions, nil
}

// IsCheck reports whether nbgrader gives points for the cell running without error.
func (c *Cell) IsCheck() bool {
	return c.Type == Code && c.nbgrader("grade") && !c.nbgrader("solution")
}

func (c *Cell) nbgrader(flag string) bool {
	return lookUp[bool](lookUp[Object](c.Metadata, "nbgrader"), flag)
}

func (c *Cell) handout() (solutions int, err error) {
	c.Clear()
	stub := textStub
	if c.Type == Code {
		stub = codeStub
	}
	// Prose may talk about the markers, unless nbgrader manages the cell.
	if c.Type != Code && c.Metadata["nbgrader"] == nil && !hasMarkerLine(c.Source) {
		return 0, nil
	}
	if c.Source, solutions, err = replaceRegions(c.Source, "SOLUTION", stub); err != nil {
		return 0, err
	}
	for _, region := range []string{"HIDDEN TESTS", "MARK SCHEME"} {
		if c.Source, _, err = replaceRegions(c.Source, region, nil); err != nil {
			return 0, err
		}
	}
	// A solution cell without markers is all solution, unless it is a handout's already.
	if solutions == 0 && c.nbgrader("solution") && !strings.Contains(c.Source, stub[0]) {
		c.Source, solutions = strings.Join(stub, "\n"), 1
	}
	return solutions, nil
}

// hasMarkerLine reports whether some line is a marker and nothing but decoration.
func hasMarkerLine(source string) bool {
	for line := range strings.Lines(source) {
		switch strings.Trim(line, " \t\r\n#=/<>!-*") {
		case "BEGIN SOLUTION", "END SOLUTION":
			return true
		}
	}
	return false
}

// replaceRegions puts stub, at the marker's indentation, in place of everything
// from a line that holds "BEGIN name" to one that holds "END name".
func replaceRegions(source, name string, stub []string) (replaced string, regions int, err error) {
	begin, end := "BEGIN "+name, "END "+name
	var kept []string
	openedAt := 0
	for i, line := range strings.Split(source, "\n") {
		switch {
		case strings.Contains(line, begin):
			if openedAt != 0 {
				return "", 0, fmt.Errorf("line %d: %s inside the one on line %d", i+1, begin, openedAt)
			}
			openedAt = i + 1
			regions++
			indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			for _, s := range stub {
				kept = append(kept, indent+s)
			}
		case strings.Contains(line, end):
			if openedAt == 0 {
				return "", 0, fmt.Errorf("line %d: %s has no %s", i+1, end, begin)
			}
			openedAt = 0
		case openedAt == 0:
			kept = append(kept, line)
		}
	}
	if openedAt != 0 {
		return "", 0, fmt.Errorf("line %d: %s has no %s", openedAt, begin, end)
	}
	return strings.Join(kept, "\n"), regions, nil
}
