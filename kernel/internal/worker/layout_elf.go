//go:build unix && !darwin

package worker

import "debug/elf"

func readLayout(path string) (layout, error) {
	l := layout{itabs: map[string]uint64{}}
	file, err := elf.Open(path)
	if err != nil {
		return l, err
	}
	defer file.Close() //nolint:errcheck // only read
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_W != 0 {
			l.data = append(l.data, span{segment.Vaddr, segment.Filesz})
		}
	}
	symbols, err := file.DynamicSymbols()
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			l.note(symbol.Name, symbol.Value)
		}
	}
	return l, err
}
