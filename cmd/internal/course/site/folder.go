package site

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gamebook/gamebook/internal/replace"
)

// recordFile lists the files that gamebook wrote in a folder, with the SHA-256 of each.
const recordFile = ".gamebook-export.json"

// A Folder is where an export goes. Files gather in a draft inside it, and [Folder.Commit]
// moves them into place if none would replace a file that gamebook did not write, or that
// has been changed since. It is for one goroutine.
type Folder struct {
	dir, scratch string
	recorded     map[string]string // hashes, by slash-separated name
	drafted      map[string]string // likewise
}

// A Clash is a name that two files want.
type Clash struct{ error }

// Clashf makes a [Clash] as fmt.Errorf makes an error.
func Clashf(format string, args ...any) error { return Clash{fmt.Errorf(format, args...)} }

// OpenFolder makes the folder if need be. The caller must close it.
func OpenFolder(dir string) (*Folder, error) {
	f := &Folder{dir: dir, recorded: map[string]string{}, drafted: map[string]string{}}
	record, err := os.ReadFile(f.placeOf(recordFile))
	if err == nil {
		err = json.Unmarshal(record, &f.recorded)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", f.placeOf(recordFile), err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	// The name has no dot, as a confined Chromium may not enter a hidden folder.
	f.scratch, err = os.MkdirTemp(dir, "gamebook-draft-")
	return f, err
}

// Close discards whatever was not committed.
func (f *Folder) Close() error { return os.RemoveAll(f.scratch) }

func (f *Folder) placeOf(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *Folder) draftOf(name string) string {
	return filepath.Join(f.scratch, "files", filepath.FromSlash(name))
}

// WriteFile adds a file under a slash-separated name.
func (f *Folder) WriteFile(name string, data []byte) error {
	return f.Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write is [Folder.WriteFile] for content that comes in pieces. It reports any error in
// writing to w, so fill need not.
func (f *Folder) Write(name string, fill func(w io.Writer) error) error {
	if !filepath.IsLocal(name) || name == recordFile {
		return Clashf("%s cannot be the name of an exported file", name)
	}
	for other := range f.drafted {
		if strings.EqualFold(name, other) { // which are one file on Windows and macOS
			return Clashf("two files would be exported as %s: rename one", name)
		}
	}
	if err := os.MkdirAll(filepath.Dir(f.draftOf(name)), 0o755); err != nil {
		return err
	}
	file, err := os.Create(f.draftOf(name))
	if err != nil {
		return err
	}
	hash := sha256.New()
	w := bufio.NewWriter(io.MultiWriter(file, hash))
	if err := errors.Join(fill(w), w.Flush(), file.Close()); err != nil {
		return err
	}
	f.drafted[name] = hex.EncodeToString(hash.Sum(nil))
	return nil
}

// Commit puts the files in place. After a [Clash] it has changed nothing.
func (f *Folder) Commit() error {
	var changed, inTheWay []string
	for _, name := range slices.Sorted(maps.Keys(f.drafted)) {
		present, err := hashOf(f.placeOf(name))
		switch {
		case err == nil && present == f.drafted[name]:
			// It stays its owner's, as when a notebook's picture is exported onto itself.
		case errors.Is(err, fs.ErrNotExist), err == nil && present == f.recorded[name]:
			changed = append(changed, name)
		default:
			inTheWay = append(inTheWay, name)
		}
	}
	if len(inTheWay) > 0 {
		return Clash{fmt.Errorf("nothing was exported, as it would replace what gamebook did not write in %s: %s. "+
			"Move that away, or export to another folder", f.dir, strings.Join(inTheWay, ", "))}
	}
	moveErr := f.move(changed)
	record, _ := json.MarshalIndent(f.recorded, "", " ") // strings always encode
	return errors.Join(moveErr, replace.File(f.placeOf(recordFile), record, 0o644))
}

func (f *Folder) move(names []string) error {
	for _, name := range names {
		if err := os.MkdirAll(filepath.Dir(f.placeOf(name)), 0o755); err != nil {
			return err
		}
		if err := os.Rename(f.draftOf(name), f.placeOf(name)); err != nil {
			return err
		}
		f.recorded[name] = f.drafted[name]
	}
	return nil
}

func hashOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
