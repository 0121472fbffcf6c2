package coins

import (
	"math/rand/v2"
	"testing"
	"time"
)

func randomValues(n int) []int {
	rng := rand.New(rand.NewPCG(1, 2))
	values := make([]int, n)
	for i := range values {
		values[i] = rng.IntN(2001) - 1000
	}
	return values
}

// bareLoop is the recurrence with no check of any kind.
//
//go:noinline
func bareLoop(values []int) int {
	sum, best, previous := 0, 0, 0
	for i := len(values) - 1; i >= 0; i-- {
		sum += values[i]
		best, previous = sum-min(best, previous), best
	}
	return best
}

// BenchmarkBestTotal runs BestTotal and a bare loop in turn on 10 million coins,
// and reports the ratio of their times.
func BenchmarkBestTotal(b *testing.B) {
	values := randomValues(10_000_000)
	b.ReportAllocs()
	// The fastest round of each is the one that other programs disturbed least.
	ours, bare := time.Hour, time.Hour
	for b.Loop() {
		start := time.Now()
		got, err := BestTotal(values)
		middle := time.Now()
		want := bareLoop(values)
		ours, bare = min(ours, middle.Sub(start)), min(bare, time.Since(middle))
		if got != want || err != nil {
			b.Fatalf("got %d, %v; want %d", got, err, want)
		}
	}
	b.ReportMetric(float64(ours), "ns/op")
	b.ReportMetric(float64(ours)/float64(bare), "×bare-loop")
}
