package check

import "encoding/json"

// boxed is an input or an answer, whatever its type. The compiler copies generic code
// for each pair of types, into every cell and package that has a check. So only this
// file is generic, which makes a check several times quicker to compile and link.
type boxed = any

// A problem is a [Problem] whose functions take and give boxed values.
type problem struct {
	Problem[boxed, boxed]
	decode func(encoded []byte) (answer boxed, err error) // from JSON
}

func (p Problem[In, Out]) boxed() problem {
	b := problem{Problem: Problem[boxed, boxed]{
		Name: p.Name, Examples: p.Examples, SlowHint: p.SlowHint, Banned: p.Banned, NoTrace: p.NoTrace, Limit: p.Limit,
		Input: boxInput(p.Input), Wide: boxInput(p.Wide), Large: boxInput(p.Large), Oracle: boxFunc(p.Oracle),
	}}
	for _, mistake := range p.Mistakes {
		b.Mistakes = append(b.Mistakes, Mistake[boxed, boxed]{boxFunc(mistake.Like), mistake.Hint})
	}
	if p.Hint != nil {
		b.Hint = func(input, got, want boxed) string {
			return p.Hint(unbox[In](input), unbox[Out](got), unbox[Out](want))
		}
	}
	if p.Accept != nil {
		b.Accept = func(input, got, want boxed) bool {
			return p.Accept(unbox[In](input), unbox[Out](got), unbox[Out](want))
		}
	}
	if p.Args != nil {
		b.Args = func(input boxed) string { return p.Args(unbox[In](input)) }
	}
	b.decode = func(encoded []byte) (boxed, error) {
		var answer Out
		err := json.Unmarshal(encoded, &answer)
		return answer, err
	}
	return b
}

func boxInput[In any](draw func(*Draw) In) func(*Draw) boxed {
	if draw == nil {
		return nil
	}
	return func(d *Draw) boxed { return draw(d) }
}

func boxFunc[In, Out any](f func(In) Out) func(boxed) boxed {
	if f == nil {
		return nil
	}
	return func(input boxed) boxed { return f(unbox[In](input)) }
}

func unbox[T any](b boxed) T {
	value, _ := b.(T) // it fails only for a nil interface, which is T's zero value
	return value
}
