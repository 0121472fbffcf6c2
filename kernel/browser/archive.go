package browser

import (
	"bytes"
	"errors"
	"strconv"
)

// splitArchive parts a compiled package into the two archives that "go tool compile
// -linkobj" would write. The first has its export data, which is all that the front
// end and the compiler read. The second, many times larger, is for the linker.
func splitArchive(archive []byte) (exports, objects []byte, err error) {
	// The Unix ar format: a magic line, then each file after a header that has its size.
	const magic, headerSize, sizeFrom, sizeTo = "!<arch>\n", 60, 48, 58
	notOurs := errors.New("a compiled package does not start with its export data")
	if len(archive) < len(magic)+headerSize || !bytes.HasPrefix(archive, []byte(magic+"__.PKGDEF")) {
		return nil, nil, notOurs
	}
	size, err := strconv.Atoi(string(bytes.TrimSpace(archive[len(magic):][sizeFrom:sizeTo])))
	end := len(magic) + headerSize + size + size%2
	if err != nil || size < 0 || end > len(archive) {
		return nil, nil, notOurs
	}
	return archive[:end], append([]byte(magic), archive[end:]...), nil
}
