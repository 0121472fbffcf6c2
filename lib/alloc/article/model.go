package article

import (
	"math"

	"github.com/gamebook/gamebook/lib/alloc"
	"github.com/gamebook/gamebook/lib/table"
)

// A hand sums up Case 3 at its optimum.
type hand struct {
	x1, x2, win float64
	mixed       float64 // the chance of holding both answers
}

func (s Setting) hand() hand {
	model := alloc.Case3(s.Share, s.Seen)
	x, n := must(model.Best()), float64(s.Seen)
	return hand{x[0], x[1], must(model.Win(x...)), max(0, 1-math.Pow(x[0], n)-math.Pow(x[1], n))}
}

// Hands is the table of Cases 1 to 3: the best mix and how its hands turn out,
// as more cards are seen.
func (s Setting) Hands() (*table.Table, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	t := table.New("Cases 1 to 3: the best mix when every card is an answer ("+s.shareText()+")",
		"n", "x1", "x2", "win", "both answers", "only the right one", "only the wrong one")
	for _, seen := range including(s.Seen, 1, 2, 3, 4, 5) {
		h := s.withSeen(seen).hand()
		t.Add(table.Int(seen), table.Percent(h.x1, 2), table.Percent(h.x2, 2), table.Percent(h.win, 2),
			table.Percent(h.mixed, 2), table.Percent(h.win-h.mixed, 2), table.Percent(1-h.win, 2))
	}
	return t, nil
}

// LeastRoom is Case 4's table of the least part of a deck, μ, that must be
// answers before the second answer gets any.
func (s Setting) LeastRoom() (*table.Table, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	t := table.New("Case 4: the least μ at which the second answer gets any room ("+s.shareText()+")", "n", "least μ", "n·μ")
	for _, seen := range including(s.Seen, 2, 3, 5, 12, 100, 1000) {
		room := s.withSeen(seen).leastRoom()
		t.Add(table.Int(seen), bounded(room, 4), bounded(float64(seen)*room, 4))
	}
	t.Notef("n·μ tends to ln(m1/m2) = %v.", bounded(s.logRatio(), 4))
	return t, nil
}

// Thresholds is Case 4's table of the slots at which the second answer reaches
// each whole copy, and the range of slots that rounds to it.
func (s Setting) Thresholds() (*table.Table, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	t := table.New("Case 4: the model's thresholds, in slots ("+s.fullText()+")",
		"second answer", "first answer", "slots", "rounds to it from", "up to")
	for second := range min(5, s.Deck) {
		copies, from := float64(second), 0.0
		if second > 0 {
			from = s.threshold(copies - 0.5)
		}
		slots := s.threshold(copies)
		t.Add(table.Int(second), bounded(slots-copies, 2), bounded(slots, 2), bounded(from, 2), bounded(s.threshold(copies+0.5), 2))
	}
	t.Notef("The article calls the first two numbers of slots zero-cards and one-cards.")
	return t, nil
}

// Logarithms is Case 5's table: the rule's zero-cards beside the model's
// threshold that it approximates, for several shares.
func (s Setting) Logarithms() (*table.Table, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	t := table.New("Case 5: the rule against the model ("+s.drawText()+")", "m1", "ln(m1/m2)", "zero-cards Z", "model's threshold", "growth")
	for _, share := range including(s.Share, 0.6, 0.7, 0.8, 0.9) {
		at := s.withShare(share)
		t.Add(table.Percent(share, 1), bounded(at.logRatio(), 3), bounded(at.zeroCards(), 2), bounded(at.threshold(0), 2), bounded(at.growth(), 2))
	}
	t.Notef("Growth is the second answer's gain for each copy that the first gains, past the threshold. The rule takes it to be 1.")
	return t, nil
}
