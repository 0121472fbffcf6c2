//go:build cgo && unix

package worker

/*
#cgo linux LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// mapPlugin loads a plugin as plugin.Open will, and returns the address of one symbol.
static void* mapPlugin(const char* path, const char* symbol) {
	void* handle = dlopen(path, RTLD_NOW|RTLD_GLOBAL);
	return handle ? dlsym(handle, symbol) : NULL;
}
*/
import "C"

import (
	"cmp"
	"fmt"
	"plugin"
	"sync"
	"unsafe"

	"github.com/gamebook/gamebook/kernel/internal/protocol"
	"github.com/gamebook/gamebook/kernel/internal/rt"
)

// load opens a plugin. Its itabs are shared before any of its code runs, even the
// initialisers of its libraries.
func load(path string) (statements func(rt.Cell), err error) {
	// Once mapped it must be opened whatever happens, as later plugins will use its variables.
	notPrepared := prepare(path)
	opened, err := plugin.Open(path)
	if err := cmp.Or(err, notPrepared); err != nil {
		return nil, err
	}
	symbol, err := opened.Lookup(protocol.EntryPoint)
	if err != nil {
		return nil, err
	}
	return symbol.(func(rt.Cell)), nil
}

var (
	preparing sync.Mutex
	prepared  = map[string]bool{} // by the plugin's path
)

func prepare(path string) error {
	preparing.Lock()
	defer preparing.Unlock()
	if prepared[path] {
		return nil
	}
	file, err := readLayout(path)
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	cPath, cName := C.CString(path), C.CString(file.entryName)
	defer C.free(unsafe.Pointer(cPath))
	defer C.free(unsafe.Pointer(cName))
	entry := C.mapPlugin(cPath, cName)
	if entry == nil {
		return fmt.Errorf("%s has no entry point", path)
	}
	err = shareItabs(unsafe.Add(entry, -int(file.entry)), file)
	prepared[path] = err == nil
	return err
}
