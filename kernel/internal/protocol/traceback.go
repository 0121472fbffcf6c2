package protocol

import (
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// PackagePrefix and PackageDigits hexadecimal digits are the import path of a
// generated package.
const (
	PackagePrefix = "cell"
	PackageDigits = 20
)

var packagePattern = regexp.MustCompile(`\b` + PackagePrefix + `[0-9a-f]{` + strconv.Itoa(PackageDigits) + `}\b`)

// AsMain calls the generated packages in text what the user takes them for.
func AsMain(text string) string { return packagePattern.ReplaceAllString(text, "main") }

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

// ReplaceFrames rewrites the places in cell code that text names.
func ReplaceFrames(text string, replacement func(Frame) string) string {
	return framePattern.ReplaceAllStringFunc(text, func(match string) string {
		if frames := FramesIn(match); len(frames) == 1 {
			return replacement(frames[0])
		}
		return match
	})
}

var crashCause = regexp.MustCompile(`(?m)^(fatal error: |panic: |SIG[A-Z]+: ).*`)

// ReadCrash finds, in what Go's runtime wrote as it ended a program, the line that
// says why and the places of the goroutine at fault. cause is "" if there is none.
func ReadCrash(report string) (cause string, frames []Frame) {
	_, goroutines, _ := strings.Cut(report, "\ngoroutine ")
	culprit, _, _ := strings.Cut(goroutines, "\n\n")
	return crashCause.FindString(report), FramesIn(culprit)
}

// CurrentGoroutine returns the number that a traceback gives the caller's goroutine.
func CurrentGoroutine() string {
	var header [32]byte // as in "goroutine 7 [running]:"
	return strings.Fields(string(header[:runtime.Stack(header[:], false)]))[1]
}
