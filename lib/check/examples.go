package check

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// An example is an input and its answer. Notebooks store these, so the fields'
// names and meanings must not change.
type example struct {
	Size    size            `json:"size"`
	Choices choices         `json:"choices"`
	Answer  json.RawMessage `json:"answer,omitempty"`
	// Text is the answer as printed, for a type that JSON does not bring back whole.
	Text string `json:"text,omitempty"`
}

// How much of each stage is saved. A notebook's cell must hold it.
const (
	savedCases   = 60
	savedChoices = 3000
)

// SaveExamples returns a sample of inputs with the Oracle's answers, as one word
// of text. Given as a Problem's Examples, it lets a student run the check with no
// Oracle. It hides the answers from a glance, but is no secret.
func (p Problem[In, Out]) SaveExamples() (string, error) { return p.boxed().saveExamples() }

func (p problem) saveExamples() (string, error) {
	if p.Input == nil || p.Oracle == nil {
		return "", errors.New("to save examples, a check needs an Input and an Oracle")
	}
	var examples []example
	for _, s := range p.stages(usualSeed) {
		// The first cases are the smallest, and the last are random.
		if len(s.cases) > savedCases {
			s.cases = slices.Delete(s.cases, savedCases/2, len(s.cases)-savedCases/2)
		}
		room := savedChoices
		for _, c := range s.cases {
			if room > 0 {
				examples = append(examples, p.exampleOf(s.size, c, p.Oracle(p.generator(s.size).build(c))))
			}
			room -= len(c)
		}
	}
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid
	err := errors.Join(json.NewEncoder(packer).Encode(examples), packer.Close())
	return base64.RawStdEncoding.EncodeToString(packed.Bytes()), err
}

func (p problem) exampleOf(s size, c choices, want boxed) example {
	encoded, _ := json.Marshal(want) // if it fails, nothing can be decoded
	if decoded, err := p.decode(encoded); err != nil || !sameAnswer(decoded, want) {
		return example{Size: s, Choices: c, Text: answer(want)}
	}
	return example{Size: s, Choices: c, Answer: encoded}
}

var errExamples = errors.New("this check's Examples are damaged, or belong to another check: get a new copy of the exercise")

func (m *marking) loadExamples() (stages []stage, err error) {
	packed, err := base64.RawStdEncoding.DecodeString(m.Examples)
	var examples []example
	if err != nil || json.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(&examples) != nil {
		return nil, errExamples
	}
	m.saved = map[string]example{}
	for _, e := range examples {
		g := m.generator(e.Size)
		if g == nil {
			continue // the teacher has hidden these inputs too
		}
		_, err := m.decode(e.Answer)
		hasAnswer := err == nil || e.Text != ""
		if !hasAnswer || !slices.Equal(g.complete(e.Choices), e.Choices) {
			return nil, errExamples
		}
		if len(stages) == 0 || stages[len(stages)-1].size != e.Size {
			stages = append(stages, stage{size: e.Size})
		}
		last := &stages[len(stages)-1]
		last.cases = append(last.cases, e.Choices)
		m.saved[fmt.Sprint(e.Size, e.Choices)] = e
	}
	if stages == nil {
		return nil, errExamples
	}
	return stages, nil
}

func (m *marking) savedAnswer(s size, c choices) (want boxed, text string) {
	e := m.saved[fmt.Sprint(s, c)]
	want, _ = m.decode(e.Answer) // loadExamples has tried it; without it there is Text
	return want, e.Text
}
