package worker

import (
	"debug/macho"
	"errors"
	"syscall"
)

func readLayout(path string) (layout, error) {
	l := layout{itabs: map[string]uint64{}}
	file, err := macho.Open(path)
	if err != nil {
		return l, err
	}
	defer file.Close() //nolint:errcheck // only read
	for _, command := range file.Loads {
		if segment, ok := command.(*macho.Segment); ok && segment.Prot&syscall.PROT_WRITE != 0 {
			l.data = append(l.data, span{segment.Addr, segment.Filesz})
		}
	}
	if file.Symtab == nil {
		return l, errors.New("it has no symbols")
	}
	const definedAndExported = 0x0f // N_SECT | N_EXT
	for _, symbol := range file.Symtab.Syms {
		if symbol.Type == definedAndExported {
			l.note(symbol.Name, symbol.Value)
		}
	}
	return l, nil
}
