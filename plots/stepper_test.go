package plots

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gamebook/gamebook/lib/dp"
)

type svgGroup struct {
	Frames   string     `xml:"data-frames,attr"`
	Display  string     `xml:"display,attr"`
	Captions []string   `xml:"desc"`
	Texts    []string   `xml:"text"`
	Groups   []svgGroup `xml:"g"`
}

// textsIn lists the text that the script would show in a frame, or for −1 the
// text that shows with no script.
func (g svgGroup) textsIn(frame int) []string {
	shown := g.Frames == ""
	for span := range strings.FieldsSeq(g.Frames) {
		var from, until int
		_, err := fmt.Sscanf(span, "%d-%d", &from, &until)
		shown = shown || err == nil && from <= frame && frame < until
	}
	if frame < 0 && g.Display == "none" || frame >= 0 && !shown {
		return nil
	}
	texts := slices.Clone(g.Texts)
	for _, inner := range g.Groups {
		texts = append(texts, inner.textsIn(frame)...)
	}
	slices.Sort(texts)
	return texts
}

// stepperCaptions checks that a stepper's HTML holds the same frames as Frame
// draws, and shows the last by itself. It returns the captions.
func stepperCaptions(t *testing.T, s *Stepper, err error) []string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	data, err := base64.StdEncoding.DecodeString(regexp.MustCompile(`base64,([^"]*)"`).FindStringSubmatch(s.HTML())[1])
	var doc svgGroup
	if err != nil || xml.Unmarshal(data, &doc) != nil || len(doc.Captions) != s.Len() {
		t.Fatalf("the image is unreadable, or has %d captions for %d frames", len(doc.Captions), s.Len())
	}
	for _, i := range []int{0, s.Len() / 2, s.Len() - 1} {
		f, caption, err := s.Frame(i)
		if want := slices.Sorted(slices.Values(drawnTexts(t, f, err))); !slices.Equal(doc.textsIn(i), want) || caption != doc.Captions[i] {
			t.Errorf("frame %d shows %q, want %q", i, doc.textsIn(i), want)
		}
	}
	if !slices.Equal(doc.textsIn(-1), doc.textsIn(s.Len()-1)) {
		t.Errorf("with no script it shows %q, not the last frame", doc.textsIn(-1))
	}
	return doc.Captions
}

func TestStepperIsSelfContainedAndSafe(t *testing.T) {
	table := dp.NewTable[string](1)
	table.Set(0, `"><script>硬`)
	s, err := DPTableStepper(table)
	if got := stepperCaptions(t, s, err); !strings.Contains(got[0], `"><script>硬`) {
		t.Errorf("got %q", got)
	}
	if html := s.HTML(); strings.Count(html, "<script") != 1 || strings.Contains(html, "http:") || strings.Contains(html, " id=") {
		t.Errorf("a value became markup, or the page is not left alone:\n%s", html)
	}
	if _, _, err := s.Frame(1); err == nil {
		t.Error("there is a frame after the last")
	}
}

func TestStepperIsSmall(t *testing.T) {
	s, err := CallTreeStepper(dp.Naive(fibonacci).Trace(6))
	if frames := len(stepperCaptions(t, s, err)); frames != 37 || len(s.HTML()) > 45_000 {
		t.Errorf("%d frames take %d bytes", frames, len(s.HTML()))
	}
}
