package grade

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/cmd/internal/course/exercise"
	"github.com/gamebook/gamebook/cmd/internal/course/gradebook"
	"github.com/gamebook/gamebook/cmd/internal/course/submission"
	"github.com/gamebook/gamebook/cmd/internal/input"
	"github.com/gamebook/gamebook/internal/replace"
)

// A report is all that grade writes. A path is empty if that file is not wanted.
type report struct {
	Job
	marks, written string // beside the grades
	exercise       *exercise.Exercise
	class          *gradebook.Roster
}

func (j Job) newReport(e *exercise.Exercise) (*report, error) {
	r := &report{Job: j, exercise: e}
	// Students may be given the feedback folder, so the class's files go beside it.
	stem := strings.TrimSuffix(r.Output, filepath.Ext(r.Output))
	if r.Output != "" {
		r.Feedback = cmp.Or(r.Feedback, stem+"-feedback")
	} else if r.Feedback != "" {
		folder, err := filepath.Abs(r.Feedback)
		if err != nil {
			return nil, err
		}
		stem = folder
	}
	if stem != "" && slices.ContainsFunc(e.Problems, func(p exercise.Problem) bool { return p.Written }) {
		r.written = stem + "-written.html"
	}
	if stem != "" && r.Roster != "" {
		r.marks = stem + "-marks.csv"
	}
	for _, file := range []string{r.Output, r.Results, r.marks} {
		extension := strings.ToLower(filepath.Ext(file))
		if extension == ".ipynb" || extension == ".zip" || input.SameFile(file, r.Roster) || input.SameFile(file, e.File) {
			return nil, input.Badf("the grades would replace %s: name another file", file)
		}
	}
	if r.Roster == "" && r.Column != "" {
		return nil, input.Bad(errors.New("--column needs --roster"))
	}
	if r.Roster != "" {
		var err error
		column := gradebook.Column{Named: r.Column, Titles: e.Titles(), Possible: exercise.Rounded(e.Possible())}
		if r.class, err = gradebook.ReadRoster(r.Roster, j.Encoding, column); err != nil {
			return nil, input.Bad(err)
		}
		j.printNotes(r.class.Notes)
	}
	for _, file := range []string{r.Output, r.Results, r.marks, r.written} {
		if file != "" {
			if err := input.CheckWritable(file); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// paths are the teacher's own, which may lie among the submissions.
func (r *report) paths() []string {
	return []string{r.Output, r.Feedback, r.Results, r.Roster, r.marks, r.written}
}

func (r *report) pageOf(s submission.Submission) string {
	return filepath.Join(r.Feedback, s.FileName()+".html")
}

// prepare finds, before anything is graded, what would keep the grades from being written.
func (r *report) prepare(submissions []submission.Submission) error {
	if r.class != nil && !slices.ContainsFunc(submissions, r.class.Has) {
		return input.Badf("no submission has the ID of a student in %s: give the files as %s named them",
			r.Roster, r.class.System)
	}
	if r.Feedback == "" {
		return nil
	}
	if err := input.CheckFolder(r.Feedback); err != nil {
		return err
	}
	if err := os.MkdirAll(r.Feedback, 0o755); err != nil {
		return input.Bad(err)
	}
	for _, s := range submissions {
		if err := input.CheckWritable(r.pageOf(s)); err != nil {
			return err
		}
	}
	return nil
}

// write goes on after a failure, as grading may have taken an hour.
func (r *report) write(results []exercise.Result) error {
	var errs []error
	save := func(file string, data []byte, err error) {
		if err == nil {
			err = replace.File(file, data, 0o644)
		}
		errs = append(errs, err)
	}
	grades := []byte(r.exercise.Grades(results).CSV())
	if r.class != nil {
		if r.marks != "" {
			save(r.marks, grades, nil)
			fmt.Fprintf(r.Log, "The marks for each problem are in %s.\n", r.marks)
		}
		var notes []string
		grades, notes = r.class.Fill(results, r.exercise.Possible())
		r.printNotes(notes)
	}
	if r.Output == "" {
		_, err := r.Out.Write(grades)
		errs = append(errs, err)
	} else {
		save(r.Output, grades, nil)
	}
	if r.Results != "" {
		data, err := gradebook.GradescopeResults(results)
		save(r.Results, data, err)
	}
	if r.Feedback != "" {
		for _, result := range results {
			page, err := r.exercise.Feedback(result)
			save(r.pageOf(result.Submission), page, err)
		}
		fmt.Fprintf(r.Log, "Each student's feedback is in %s.\n", r.Feedback)
	}
	where := "With -o, their answers are gathered on one page"
	if r.written != "" {
		page, err := r.exercise.WrittenPage(results)
		save(r.written, page, err)
		where = "The answers are in " + r.written
	}
	if points := r.exercise.WrittenPoints(); points > 0 || r.written != "" {
		fmt.Fprintf(r.Log, "Note: the totals leave out the written questions, worth %s. %s.\n",
			exercise.Points(points), where)
	}
	return errors.Join(errs...)
}
