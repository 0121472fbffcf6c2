package traceview

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/gamebook/gamebook/internal/record"
)

func TestLongJSONStaysWhole(t *testing.T) {
	write := record.Write{Spelt: "table[1234][5678]", FullValue: "123456"}
	text := JSON(&record.Record{Writes: slices.Repeat([]record.Write{write}, 20_000)})
	var got jsonTrace
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(text) > maxJSON || len(got.Steps) < 10_000 || len(got.Notes) != 1 {
		t.Errorf("%d bytes, %d steps, notes %q, error %v", len(text), len(got.Steps), got.Notes, err)
	}
}
