package frontend_test

import (
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

// The steps are those of docs/grading.md.
func TestNbgraderGeneratesAndGrades(t *testing.T) {
	t.Parallel()
	u := jupyterUser(t)
	u.Run(t, "gamebook", "install")
	u.Run(t, "gamebook", "init", "--solutions", "teacher")
	u.Write(t, "nbgrader_config.py", e2e.Must(os.ReadFile(e2e.Checkout(t, "docs/classroom/nbgrader_config.py")))(t))
	subjects := []string{"dp", "minimax", "allocation"}
	for _, subject := range subjects {
		u.Write(t, "source/"+subject+"/"+subject+".ipynb", []byte(u.Read(t, "teacher/exercises/"+subject+".ipynb")))
	}
	read := func(name string) *notebook.Notebook { return e2e.Must(notebook.ReadFile(u.Path(name)))(t) }

	for _, subject := range subjects {
		u.Run(t, "nbgrader", "generate_assignment", subject)
		file := subject + "/" + subject + ".ipynb"
		u.Run(t, "gamebook", "handout", "source/"+file, "-o", subject+".ipynb")
		if !slices.Equal(read("release/"+file).Program(), read(subject+".ipynb").Program()) {
			t.Errorf("%s: nbgrader's release and gamebook's handout differ", subject)
		}
	}

	// Both students start from what was released. One gets all but the first problem right.
	source, answers := read("source/dp/dp.ipynb"), read("release/dp/dp.ipynb")
	first := slices.IndexFunc(source.Cells, func(c notebook.Cell) bool { return c.Runs() && strings.Contains(c.Source, "BEGIN SOLUTION") })
	wrong := strings.ReplaceAll(answers.Cells[first].Source, `panic("not written yet")`, `panic("a mistake")`)
	for i := range answers.Cells {
		answers.Cells[i].Source = source.Cells[i].Source
	}
	u.Write(t, "submitted/right/dp/dp.ipynb", e2e.Must(answers.Marshal())(t))
	answers.Cells[first].Source = wrong
	u.Write(t, "submitted/wrong/dp/dp.ipynb", e2e.Must(answers.Marshal())(t))

	u.Run(t, "nbgrader", "autograde", "dp")
	u.Run(t, "nbgrader", "export", "--assignment", "dp")
	rows := e2e.Must(csv.NewReader(strings.NewReader(u.Read(t, "grades.csv"))).ReadAll())(t)
	share := map[string]float64{}
	for _, row := range rows[1:] {
		field := func(name string) string { return row[slices.Index(rows[0], name)] }
		share[field("student_id")] = e2e.Must(strconv.ParseFloat(field("score"), 64))(t) / e2e.Must(strconv.ParseFloat(field("max_score"), 64))(t)
	}
	if share["right"] != 1 || !(0 < share["wrong"] && share["wrong"] < 1) {
		t.Errorf("shares of full marks: %v, want all for the right one and some for the wrong one", share)
	}
}
