package display

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/gamebook/gamebook/kernel/internal/rt"
)

// Display shows a value now, as it would be shown at the end of a cell. Cells
// may call it without the package name.
func Display(value any) error {
	data := Value(value)
	if rt.Host != nil {
		return rt.Host.Display(data)
	}
	_, err := fmt.Println(data.Data[MIMETypeText])
	return err
}

// Clear removes what the cell has shown so far. The front end waits for the
// next output before it does, so an animation does not flicker.
func Clear() {
	if rt.Host != nil {
		rt.Host.Clear()
	}
}

// Input asks the user for a line of text. It fails at once where nobody can
// answer, as under "gamebook run".
func Input(prompt string) (string, error) {
	if rt.Host != nil {
		return rt.Host.Input(prompt)
	}
	fmt.Print(prompt)
	// Byte by byte, so that the rest of standard input stays unread.
	var line strings.Builder
	for b := make([]byte, 1); ; line.Write(b) {
		_, err := io.ReadFull(os.Stdin, b)
		if err != nil && line.Len() == 0 {
			return "", err
		}
		if err != nil || b[0] == '\n' {
			return strings.TrimSuffix(line.String(), "\r"), nil
		}
	}
}
