package notebook_test

import (
	"fmt"
	"log"

	"github.com/gamebook/gamebook/internal/notebook"
)

func ExampleNotebook_Handout() {
	nb := notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: `func double(n int) int {
	// BEGIN SOLUTION
	return 2 * n
	// END SOLUTION
}`}}}
	if _, err := nb.Handout(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(nb.Cells[0].Source)
	// Output:
	// func double(n int) int {
	// 	// YOUR CODE HERE
	// 	panic("not written yet")
	// }
}
