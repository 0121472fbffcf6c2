package article_test

import (
	"fmt"
	"log"

	"github.com/gamebook/gamebook/lib/alloc/article"
)

func ExampleSetting_Splits() {
	t, err := article.Setting{Share: 0.7, Deck: 60, Seen: 20}.Splits(10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(t)
	// Output:
	// Case 6: exact chances (m1 = 70%, m = 60, n = 20, k = 10)
	// split      win     lose
	// -----  -------  -------
	// 8+2    84.676%  15.324%
	// 7+3    87.959%  12.041%
	// 6+4    89.011%  10.989%  *
	// 5+5    87.952%  12.048%
	// 4+6    84.581%  15.419%
	// The model gives 6.23 + 3.77, and the rule 6.27 + 3.73.
}

func ExampleCompare() {
	t, err := article.Compare(article.Conclusions)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(t)
	// Output:
	// The article's figures (m1 = 70%, m = 60, n = 12 unless stated)
	// section      figure                          printed  computed  agrees
	// -----------  ------------------------------  -------  --------  ------
	// Conclusions  3+1 gives way to 4+0, exactly   65%        65.27%  yes
	// Conclusions  the same by the rule, as m1/m2  1.82       1.8221  yes
	// Conclusions  the same by the rule, as m1     64.57%   64.5656%  yes
	// Conclusions  best split at 65% against 35%   3+1           3+1  yes
	// Conclusions  best split at 30% against 15%   3+1           4+0  no      *
}
