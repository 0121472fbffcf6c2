// Package input checks what a command line names, and marks the user's mistakes.
package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A mistake is the user's, rather than the program's failure.
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// Bad marks err, unless it is nil, so that the command exits with 2.
func Bad(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}

// Badf is [Bad] of [fmt.Errorf].
func Badf(format string, args ...any) error { return mistake{fmt.Errorf(format, args...)} }

// IsBad reports whether err has been marked by [Bad].
func IsBad(err error) bool {
	_, ok := errors.AsType[mistake](err)
	return ok
}

// CheckFolder refuses a name that is taken by something other than a folder.
func CheckFolder(dir string) error {
	if dir == "" {
		return Bad(errors.New("the folder's name is empty"))
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return Badf("%s is a file, not a folder", dir)
	}
	return nil
}

// CheckWritable refuses, before any work is done, a file that could not be written.
// It makes a file beside the one named, as replacing that will.
func CheckWritable(file string) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return Badf("%s cannot be written: it is not an ordinary file", file)
	}
	folder := filepath.Dir(file)
	if target, err := filepath.EvalSymlinks(file); err == nil {
		folder = filepath.Dir(target)
	}
	trial, err := os.CreateTemp(folder, "."+filepath.Base(file))
	if errors.Is(err, fs.ErrNotExist) {
		return Badf("%s cannot be written: there is no folder %s", file, folder)
	} else if err != nil {
		return Badf("%s cannot be written: %w", file, errors.Unwrap(err)) // without the trial's name
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// SameFile reports whether both names lead to one file.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
