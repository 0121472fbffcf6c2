package protocol

import (
	"regexp"
	"strconv"
)

var framePattern = regexp.MustCompile(`(` + SiteFilePrefix + `[0-9a-f]+):(\d+)`)

// FramesIn finds the places in cell code that a Go traceback or a compiler's
// message names.
func FramesIn(text string) []Frame {
	var frames []Frame
	for _, match := range framePattern.FindAllStringSubmatch(text, -1) {
		if line, err := strconv.Atoi(match[2]); err == nil {
			frames = append(frames, Frame{File: match[1], Line: line})
		}
	}
	return frames
}
