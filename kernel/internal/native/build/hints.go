package build

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// hintsFile marks a top folder of the module as a library for cells, and says how to link
// its importers quickly. So the kernel knows no library. Each line is a comment or one of these:
//
//	preload IMPORT-PATH          see preload.go; it may end in "/..."
//	seldom-reached IMPORT-PATH   see standin.go
const hintsFile = "linking.txt"

// hints are what all such files say.
type hints struct {
	preload       []string
	seldomReached []string
}

func readHints(files map[string][]byte) (h hints, err error) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) != hintsFile {
			continue
		}
		for line := range strings.Lines(string(files[name])) {
			switch words := strings.Fields(line); {
			case len(words) == 0 || words[0] == "#":
			case len(words) == 2 && words[0] == "preload":
				h.preload = append(h.preload, words[1])
			case len(words) == 2 && words[0] == "seldom-reached":
				h.seldomReached = append(h.seldomReached, words[1])
			default:
				return h, fmt.Errorf("%s: %q is neither preload PATH nor seldom-reached PATH", name, strings.TrimSpace(line))
			}
		}
	}
	return h, nil
}

func (h hints) isPreloaded(importPath string) bool {
	return slices.ContainsFunc(h.preload, func(pattern string) bool {
		top, takesBelow := strings.CutSuffix(pattern, "/...")
		return importPath == top || takesBelow && strings.HasPrefix(importPath, top+"/")
	})
}
