//go:build unix

package worker

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
)

// A value in an interface points to an itab: the method table for that pair of
// interface and type. Map lookups, == and type switches compare those pointers, so
// a program must have one itab for each pair.
//
// The compiler makes the itab for Pos(Pile(3)). For v.(Pos) the runtime looks it up,
// and makes one if there is none yet. A plugin that is loaded after that may bring a
// second, and then Pile(3) would differ from Pile(3). So where both types are older
// than a plugin, its references to its own itab are pointed at the runtime's. That
// mends the libraries in the plugin too, which rewriting the cell could not.

// itab is the start of the runtime's structure of that name.
type itab struct {
	iface, concrete unsafe.Pointer
	hash            uint32 // of the type, for type switches; 0 if the runtime made the itab
}

// runtimeItab returns the runtime's itab for a pair of types, making it if need be.
// Go keeps this function for outside callers: see go.dev/issue/67401.
//
//go:linkname runtimeItab runtime.getitab
func runtimeItab(iface, concrete unsafe.Pointer, canFail bool) *itab

// layout is where things are in a plugin, in bytes from its base address.
type layout struct {
	entryName string
	entry     uint64
	itabs     map[string]uint64 // by the name of the symbol
	// data holds the types and the itabs, and every address that the dynamic linker fills in.
	data []span
}

type span struct{ start, size uint64 }

// note takes a symbol that the plugin defines.
func (l *layout) note(name string, at uint64) {
	switch {
	case strings.HasPrefix(name, "go:itab."):
		l.itabs[name] = at
	case strings.HasSuffix(name, "."+protocol.EntryPoint):
		l.entryName, l.entry = name, at
	}
}

var (
	// itabNames are those that earlier plugins have defined. The dynamic linker gives
	// a later plugin the first of each name.
	itabNames = map[string]bool{}
	// sharedItabs has, by the address of a plugin's itab, that of the one to use for it.
	sharedItabs = map[uintptr]uintptr{}
)

// shareItabs mends a plugin that has been mapped at base, and has not run yet.
// It steps through the plugin's data, which -race would take for a mistake.
//
//go:nocheckptr
func shareItabs(base unsafe.Pointer, file layout) error {
	isNew := func(goType unsafe.Pointer) bool {
		at := uint64(uintptr(goType) - uintptr(base))
		return slices.ContainsFunc(file.data, func(s span) bool { return s.start <= at && at < s.start+s.size })
	}
	for name, at := range file.itabs {
		if itabNames[name] {
			continue
		}
		itabNames[name] = true
		own := (*itab)(unsafe.Add(base, at))
		if isNew(own.iface) || isNew(own.concrete) {
			continue
		}
		if shared := runtimeItab(own.iface, own.concrete, true); shared != nil {
			if shared.hash != own.hash { // or it may be read-only
				shared.hash = own.hash
			}
			sharedItabs[uintptr(unsafe.Pointer(own))] = uintptr(unsafe.Pointer(shared))
		}
	}
	// Nothing has run, so a word that equals the address of an itab is a reference to it.
	const wordSize = uint64(unsafe.Sizeof(uintptr(0)))
	for _, s := range file.data {
		skipped := -s.start % wordSize
		words := unsafe.Slice((*uintptr)(unsafe.Add(base, s.start+skipped)), (s.size-skipped)/wordSize)
		for i, word := range words {
			if word == 0 {
				continue
			}
			if shared, found := sharedItabs[word]; found {
				if err := overwrite(&words[i], shared); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// overwrite sets a word that the dynamic linker may have made read-only.
//
//go:nocheckptr
func overwrite(word *uintptr, value uintptr) error {
	size := os.Getpagesize()
	page := unsafe.Add(unsafe.Pointer(word), -int(uintptr(unsafe.Pointer(word))%uintptr(size)))
	if err := syscall.Mprotect(unsafe.Slice((*byte)(page), size), syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		return fmt.Errorf("this cell's interface values would differ from those of earlier cells (mprotect: %w)", err)
	}
	*word = value
	return nil
}
