package course_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/cmd/internal/e2e"
	"github.com/gamebook/gamebook/internal/notebook"
)

// A variation is a lesson's parameters as a reader might set them.
type variation struct {
	name       string
	parameters []string
	files      map[string]string // by parameter
	overwrites map[string]string // by the name of a sample file
	want       []string
	wantNot    []string
}

// variations has those of each lesson, by its number.
var variations = map[string][]variation{
	"00": startHere(),
	"01": coinsInALine(),
	"02": coinsWithValues(),
	"03": matrixGames(),
	"04": gameTrees(),
	"05": fourPlusZero(),
	"06": yourMetagame(),
	"07": choosingAState(),
	"08": intervalsTreesSubsets(),
	"09": againstChance(),
	"10": whyDoesItWork(),
}

// A lesson takes long to run, so its first variation also tests that it runs to its end
// once a reader has filled in the answers. The other variations run if sweeping.
func TestLessonsWithAnswersAndOtherParameters(t *testing.T) {
	t.Parallel()
	u := e2e.NewUser(t)
	files := shipped(t, u, "*.ipynb")
	for number := range variations {
		if !slices.ContainsFunc(files, func(file string) bool { return numberOf(file) == number }) {
			t.Errorf("there are variations for lesson %s, but no such lesson", number)
		}
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			nb := e2e.Must(notebook.ReadFile(file))(t)
			blanks, all := fillInAnswers(nb), variations[numberOf(file)]
			if blanks == 0 && len(all) == 0 {
				return
			}
			if len(all) == 0 {
				all = []variation{{name: "as shipped"}}
			}
			answered := filepath.Join("course", "answered-"+filepath.Base(file))
			u.Write(t, answered, e2e.Must(nb.Marshal())(t))
			t.Run(all[0].name, func(t *testing.T) { allAreTicked(t, all[0].run(t, u, answered), blanks) })
			for i := 1; e2e.Sweeping() && i < len(all); i++ {
				t.Run(all[i].name, func(t *testing.T) { all[i].run(t, u, file) })
			}
		})
	}
}

func numberOf(file string) string {
	number, _, _ := strings.Cut(filepath.Base(file), "-")
	return number
}

var foldedAnswer = regexp.MustCompile("(?s)<summary>Answer</summary>.*?```go\n(.*?)```")

// fillInAnswers does each "Your turn", which is the cells X-yours, X-check and X-help.
func fillInAnswers(nb *notebook.Notebook) (blanks int) {
	answers := map[string]string{}
	for _, c := range nb.Cells {
		if turn, ok := strings.CutSuffix(c.ID, "-help"); ok && foldedAnswer.MatchString(c.Source) {
			answers[turn+"-yours"] = foldedAnswer.FindStringSubmatch(c.Source)[1]
		}
	}
	for i, c := range nb.Cells {
		if strings.HasSuffix(c.ID, "-yours") {
			nb.Cells[i].Source = answers[c.ID]
			blanks++
		}
	}
	return blanks
}

// run runs a lesson with the variation's parameters, and returns what it printed.
func (v variation) run(t *testing.T, u *e2e.User, lesson string) string {
	t.Helper()
	args := []string{"run", lesson}
	for _, parameter := range v.parameters {
		args = append(args, "-p", parameter)
	}
	for parameter, text := range v.files {
		file := filepath.Join(t.TempDir(), parameter+".csv")
		e2e.Check(t, os.WriteFile(file, []byte(text), 0o644))
		args = append(args, "-p", parameter+"="+file)
	}
	for name, text := range v.overwrites {
		sample := filepath.Join("course", "data", name)
		defer u.Write(t, sample, e2e.Must(os.ReadFile(u.Path(sample)))(t))
		u.Write(t, sample, []byte(text))
	}
	out := u.Run(t, "gamebook", args...).Stdout
	e2e.Contains(t, out, v.want...)
	for _, text := range append(v.wantNot, "NaN", "-0.0") {
		if strings.Contains(out, text) {
			t.Errorf("the output holds %q:\n%s", text, out)
		}
	}
	return out
}

var droppedError = regexp.MustCompile(`(?m)^.*, _ :?= (\w+\.)[A-Z].*$`)

func TestNoLessonDropsAnError(t *testing.T) {
	t.Parallel()
	for _, file := range e2e.Must(filepath.Glob(e2e.Checkout(t, "notebooks", "[0-9]*.ipynb")))(t) {
		for _, source := range e2e.Must(notebook.ReadFile(file))(t).Program() {
			for _, line := range droppedError.FindAllString(source, -1) {
				if !strings.Contains(line, ".Float64()") { // its second result is no error
					t.Errorf("%s: %s", filepath.Base(file), line)
				}
			}
		}
	}
}
