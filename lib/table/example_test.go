package table_test

import (
	"fmt"
	"log"
	"os"

	"github.com/gamebook/gamebook/lib/table"
)

func field() *table.Table {
	t := table.New("The field", "deck", "players", "share")
	t.Add(table.Text("Burn"), table.Int(14), table.Percent(0.7, 1).Marked())
	t.Add(table.Text("发掘"), table.Int(6), table.Percent(0.3, 1))
	return t
}

func Example() {
	t := table.New("The field", "deck", "players", "share")
	t.Add(table.Text("Burn"), table.Int(14), table.Percent(0.7, 1).Marked())
	t.Add(table.Text("发掘"), table.Int(6), table.Percent(0.3, 1))
	t.Notef("%d players in all.", 20)
	fmt.Print(t)
	// Output:
	// The field
	// deck  players  share
	// ----  -------  -----
	// Burn       14  70.0%  *
	// 发掘        6  30.0%
	// 20 players in all.
}

func ExampleTable_Markdown() {
	fmt.Print(field().Markdown())
	// Output:
	// **The field**
	//
	// | deck | players |     share |
	// | ---- | ------: | --------: |
	// | Burn |      14 | **70.0%** |
	// | 发掘 |       6 |     30.0% |
}

func ExampleWrite() {
	for _, format := range []table.Format{table.FormatCSV, table.FormatJSON} {
		if err := table.Write(os.Stdout, format, field()); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// deck,players,share
	// Burn,14,0.7
	// 发掘,6,0.3
	// [
	// {"title":"The field","columns":["deck","players","share"],"rows":[["Burn",14,0.7],["发掘",6,0.3]],"notes":[]}
	// ]
}
