package output

import "testing"

func TestAClearKeepsUpdatesToOtherCells(t *testing.T) {
	var page Gathered
	for _, output := range []Output{
		Printed("gone"),
		{Type: "update_display_data", DisplayID: "elsewhere", Data: PlainBundle("50%")},
		{Type: "clear_output"},
		Printed("kept"),
	} {
		page.Add(output)
	}
	updates := page.TakeUpdates()
	if len(page) != 1 || page[0].Plain() != "kept" || len(updates) != 1 || updates[0].Plain() != "50%" {
		t.Errorf("the page is %v, and the updates %v", page, updates)
	}
}
