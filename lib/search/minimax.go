package search

import "context"

// Minimax values a position by the highest of its children's values where Max
// is to move, and the lowest where Min is. Of equal moves it takes the first.
//
// It visits every node: about b^d of them, with b moves a turn for d turns.
// If ctx ends first, it returns the context's error.
func (s Search[P, M]) Minimax(ctx context.Context) (Result[M], error) {
	r, err := s.start(ctx)
	if err != nil {
		return Result[M]{}, err
	}
	return r.finish(r.minimax(s.root, 0))
}

func (r *run[P, M]) minimax(p P, ply int) outcome[M] {
	moves, best, done := r.enter(p, ply, -Inf, Inf)
	if done {
		return best
	}
	for i, move := range moves {
		reply := r.minimax(p.Play(move), ply+1)
		if i == 0 || prefers(p.MaxToMove(), reply.value, best.value) {
			best = reply.via(move)
		}
	}
	return r.leave(p, ply, -Inf, Inf, best)
}
