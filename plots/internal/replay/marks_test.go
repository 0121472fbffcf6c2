package replay

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/gamebook/gamebook/internal/record"
	"github.com/gamebook/gamebook/plots/internal/diagram"
	"github.com/gamebook/gamebook/plots/internal/typeset"
)

// randomProgram records writes of "the better of two cells, plus a number" to one or two
// tables. It overwrites cells, and some values are read long before they are used.
func randomProgram(seed uint64) *record.Record {
	random := rand.New(rand.NewPCG(seed, 23))
	r := &record.Record{Code: []record.Listing{{FirstLine: 1, Text: "a\nb\nc"}}}
	var latest []record.Ref // of every cell
	for table := range 1 + random.IntN(2) {
		axes, cells := make([]record.Axis, 1+random.IntN(3)), [][]int{nil}
		for i := range axes {
			axes[i].Len = 2 + random.IntN(12/len(axes))
			var longer [][]int
			for _, index := range cells {
				for j := range axes[i].Len {
					longer = append(longer, append(slices.Clone(index), j))
				}
			}
			cells = longer
		}
		r.Tables = append(r.Tables, record.Table{Name: fmt.Sprint("t", table), Axes: axes})
		for _, index := range cells {
			value := strconv.Itoa(random.IntN(100))
			cell := &record.Cell{Table: table, Index: index, Name: fmt.Sprint("t", table, index)}
			r.Tables[table].Initial = append(r.Tables[table].Initial, record.Entry{Index: index, Value: value})
			latest = append(latest, record.Ref{Call: record.None, Cell: cell, Write: record.None, Value: value})
		}
	}
	saved, target := latest[0], 0
	for i := range 25 {
		order := random.Perm(len(latest))
		target = order[0]
		winner, loser := latest[order[1]], latest[order[len(order)-1]]
		if random.IntN(4) == 0 && saved.Cell != latest[target].Cell {
			winner, saved = saved, winner
		}
		value, _ := strconv.Atoi(winner.Value)
		w := record.Write{Cell: *latest[target].Cell, Old: latest[target].Value, Value: strconv.Itoa(value + random.IntN(500)), Time: i + 1}
		w.From, w.Over = []record.Ref{winner}, []record.Ref{loser}
		w.Site = record.Site{Line: 1 + random.IntN(3), Loops: []string{fmt.Sprint("i = ", i)}}
		r.Writes, latest[target].Write, latest[target].Value = append(r.Writes, w), i, w.Value
	}
	r.Result = &record.Result{Value: latest[target].Value, Origin: record.Origin{From: latest[target : target+1]}}
	for from := r.Result.From; len(from) > 0; from = r.OriginOf(from[0]).From {
		r.Solution = append(r.Solution, from[0])
	}
	return r
}

// TestEachMarkIsInTheRecord also draws the records of real programs that the kernel's tests
// leave in the folder GAMEBOOK_TEST_RECORDS, if that is set.
func TestEachMarkIsInTheRecord(t *testing.T) {
	records := map[string]*record.Record{}
	for seed := range uint64(30) {
		records[fmt.Sprint("seed ", seed)] = randomProgram(seed)
	}
	if dir := os.Getenv("GAMEBOOK_TEST_RECORDS"); dir != "" {
		files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
		for _, file := range files {
			r := &record.Record{}
			if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, r) != nil {
				t.Fatalf("cannot read %s: %v", file, err)
			}
			if !r.Incomplete && !r.Options.Graph {
				records[filepath.Base(file)] = r
			}
		}
	}
	arrows := 0
	for name, r := range records {
		p := newReplay(r)
		if err := p.plan(); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p.diagram() // puts the panels in their places
		for i, s := range p.steps {
			f := frame{replay: p, step: s, marks: p.tableMarks(s), failf: func(format string, args ...any) {
				t.Errorf("%s, frame %d (%s): %s", name, i, s.caption.Text, fmt.Sprintf(format, args...))
			}}
			if !s.asking {
				arrows += f.check()
			}
			if i > 1 && s.time < p.steps[i-1].time && !s.asking {
				f.failf("it goes back in time")
			}
		}
	}
	if arrows < 1000 {
		t.Errorf("only %d arrows were drawn", arrows)
	}
	t.Logf("%d records, %d arrows", len(records), arrows)
}

// A frame is read as a viewer would: from the shapes and where they are.
type frame struct {
	*replay
	step  *step
	marks []diagram.Mark
	failf func(format string, args ...any)
}

func (f frame) check() (arrows int) {
	var texts []vg.Rectangle
	for _, mark := range f.marks {
		if text, ok := mark.Shape.(label); ok {
			texts = append(texts, text.around(mark.At))
		}
	}
	for _, mark := range f.marks {
		switch shape := mark.Shape.(type) {
		case label:
			if mark.Level == levelHeading {
				continue
			}
			if held := f.held(f.cellAt(mark.At)); shape.text != typeset.Shorten(held, *styleValue, maxCellText) {
				f.failf("%v shows %s, but held %q", f.cellAt(mark.At), shape.text, held)
			}
		case shade:
			if shape.fill == fillSolution && !f.isAmong(f.cellAt(mark.At), f.Solution) {
				f.failf("%v is green", f.cellAt(mark.At))
			}
		case polyline:
			if !shape.head {
				continue
			}
			arrows++
			look := shape.line
			look.curved = false
			f.checkArrow(look, texts, mark.At, func(t vg.Length) vg.Point {
				if shape.curved {
					return shape.points[1].Scale(2 * t * (1 - t)).Add(shape.points[2].Scale(t * t))
				}
				pieces := vg.Length(shape.count - 1)
				piece := min(int(pieces*t), shape.count-2)
				from, to := shape.points[piece], shape.points[piece+1]
				return from.Add(to.Sub(from).Scale(pieces*t - vg.Length(piece)))
			})
		}
	}
	for _, i := range f.step.writes {
		if loops := f.step.caption.Site.Loops; !slices.Equal(loops, f.Writes[i].Loops[:len(loops)]) {
			f.failf("it names %v for a write at %v", loops, f.Writes[i].Loops)
		}
	}
	isOnLine := func(i int) bool { return f.Writes[i].Line == f.step.caption.Site.Line }
	if f.step.writes != nil && !slices.ContainsFunc(f.step.writes, isOnLine) {
		f.failf("line %d did not run", f.step.caption.Site.Line)
	}
	return arrows
}

func (f frame) checkArrow(look line, texts []vg.Rectangle, start vg.Point, along func(t vg.Length) vg.Point) {
	const samples, spare = 200, 0.7
	from, to := f.cellAt(start), f.cellAt(start.Add(along(1)))
	for i := range samples {
		at := start.Add(along(vg.Length(i) / samples))
		if slices.ContainsFunc(texts, func(r vg.Rectangle) bool {
			return r.Min.X+spare < at.X && at.X < r.Max.X-spare && r.Min.Y+spare < at.Y && at.Y < r.Max.Y-spare
		}) {
			f.failf("the arrow from %v to %v crosses a text", from, to)
			break
		}
	}
	var sources []record.Ref
	switch look {
	case lineSolution:
		for _, ref := range f.Solution {
			if f.isAmong(to, []record.Ref{ref}) {
				sources = append(append(sources, ref), f.fedInto(ref)...)
			}
		}
	default:
		var origin record.Origin
		if f.step.call != record.None {
			origin = f.originOfCall(f.step.call)
		} else {
			origin = f.Writes[f.step.writes[len(f.step.writes)-1]].Origin
		}
		sources = map[line][]record.Ref{lineWinner: origin.From, lineLoser: origin.Over, lineEarly: origin.EarlyReads()}[look]
		if to != f.step.written[0] {
			f.failf("an arrow ends at %v, which was not written", to)
		}
	}
	if !f.isAmong(from, sources) {
		f.failf("the record has no arrow from %v = %s to %v", from, f.held(from), to)
	}
}

// fedInto lists what went into a value, or into the earlier values of its cell that did.
func (f frame) fedInto(ref record.Ref) (sources []record.Ref) {
	for _, source := range f.OriginOf(ref).From {
		sources = append(sources, source)
		if source.Own {
			sources = append(sources, f.fedInto(source)...)
		}
	}
	return sources
}

// cellAt returns the cell whose centre is nearest.
func (f frame) cellAt(at vg.Point) (nearest spot) {
	least := math.Inf(1)
	for t, w := range f.step.windows {
		for cell, centre := range w.centres {
			way := t.corner.Add(centre).Sub(at)
			if distance := max(abs(way.X)/t.cell.X, abs(way.Y)/t.cell.Y).Points(); distance < least {
				nearest, least = cell, distance
			}
		}
	}
	return nearest
}

// held plays the record up to the frame's time.
func (f frame) held(cell spot) (value string) {
	for _, entry := range f.Tables[cell.table].Initial {
		if entry.Time <= f.step.time && f.spotOf(record.Cell{Table: cell.table, Index: entry.Index}) == cell {
			value = entry.Value
		}
	}
	for _, w := range f.Writes {
		if w.Time <= f.step.time && f.spotOf(w.Cell) == cell {
			value = w.Value
		}
	}
	return value
}

// isAmong reports whether one of the refs is to a cell, in any sweep, and to the value that it shows.
func (f frame) isAmong(cell spot, refs []record.Ref) bool {
	return slices.ContainsFunc(refs, func(ref record.Ref) bool {
		other, ok := f.spotHolding(ref)
		if table := f.Tables[cell.table]; table.InSweeps {
			sweeps := max(3-len(table.Axes), slabs)
			other.index[sweeps] = cell.index[sweeps]
		}
		isMissingKey := f.held(cell) == "" && ref.Write == record.None
		return ok && other == cell && (ref.Cell == nil || ref.Value == f.held(cell) || isMissingKey)
	})
}
