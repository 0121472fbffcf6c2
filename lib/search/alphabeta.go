package search

import "context"

// AlphaBeta returns the value and the line that [Search.Minimax] would, but
// skips the moves that cannot change them.
//
// With b moves a turn for d turns and the best move always tried first, it
// scores b^⌈d/2⌉ + b^⌊d/2⌋ − 1 leaves (Knuth and Moore, 1975); at worst, all b^d.
// If ctx ends first, it returns the context's error.
func (s Search[P, M]) AlphaBeta(ctx context.Context) (Result[M], error) {
	r, err := s.start(ctx)
	if err != nil {
		return Result[M]{}, err
	}
	return r.finish(r.alphaBeta(s.root, 0, -Inf, Inf))
}

// alphaBeta searches p, given that Max can already get alpha elsewhere and Min
// can already get beta. For the value v that it returns:
//
//	v ≤ alpha:        p is worth at most v, and Max will not come here
//	alpha < v < beta: p is worth exactly v
//	beta ≤ v:         p is worth at least v, and Min will not come here
func (r *run[P, M]) alphaBeta(p P, ply, alpha, beta int) outcome[M] {
	moves, best, done := r.enter(p, ply, alpha, beta)
	if done {
		return best
	}
	a, b := alpha, beta
	for i, move := range moves {
		reply := r.alphaBeta(p.Play(move), ply+1, a, b)
		if i == 0 || prefers(p.MaxToMove(), reply.value, best.value) {
			best = reply.via(move)
		}
		if p.MaxToMove() {
			a = max(a, best.value)
		} else {
			b = min(b, best.value)
		}
		if a >= b {
			break
		}
	}
	return r.leave(p, ply, alpha, beta, best)
}
