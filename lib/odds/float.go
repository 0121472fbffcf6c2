package odds

// maxFloatSteps bounds Chance's work to a few seconds.
const maxFloatSteps = 5e8

// Chance is [Draw.Exact] in floating point, good to about twelve significant
// digits. It forms no factorial, so nothing overflows. One kind costs Seen
// steps, and each further kind up to Seen².
func (d Draw) Chance(wants ...Want) (float64, error) {
	wants, steps, err := d.plan(wants)
	if err != nil {
		return 0, err
	}
	if steps > maxFloatSteps {
		return 0, d.tooLarge(len(wants), "ask about fewer kinds, or narrower ranges")
	}

	// chance[s] is the chance that the kinds so far are as wanted and take s of the cards seen.
	chance := []float64{1}
	pile, buffer := d.Deck, make([]float64, d.Seen+1)
	for _, w := range wants {
		next := make([]float64, min(len(chance)+w.most, d.Seen+1))
		for taken, before := range chance {
			if before == 0 {
				continue
			}
			byHits := distribution(buffer, pile, w.copies, d.Seen-taken)
			for hits := w.least; hits <= min(w.most, len(byHits)-1); hits++ {
				next[taken+hits] += before * byHits[hits]
			}
		}
		chance, pile = next, pile-w.copies
	}
	return min(sum(chance), 1), nil
}

// distribution returns the chance of 0, 1, 2… hits, in the buffer. It works
// outwards from the likeliest number, so the weights only ever shrink.
func distribution(buffer []float64, deck, copies, seen int) []float64 {
	weights := buffer[:min(copies, seen)+1]
	ratio := func(h int) float64 { // P(h+1) / P(h)
		return float64(copies-h) * float64(seen-h) / (float64(h+1) * float64(deck-copies-seen+h+1))
	}
	clear(weights)
	mode := int(int64(seen+1) * int64(copies+1) / int64(deck+2))
	weights[mode] = 1
	for h := mode; h+1 < len(weights); h++ {
		weights[h+1] = weights[h] * ratio(h)
	}
	for h := mode; h > max(0, seen+copies-deck); h-- {
		weights[h-1] = weights[h] / ratio(h-1)
	}
	total := sum(weights)
	for h := range weights {
		weights[h] /= total
	}
	return weights
}

func sum(xs []float64) float64 {
	total := 0.0
	for _, x := range xs {
		total += x
	}
	return total
}
