// Drawer draws a %%trace for a live page. It reads the file "record" and writes the
// display's data to "out". It is apart from the front end, as most runs need no picture.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/gamebook/gamebook/kernel/display"
	"github.com/gamebook/gamebook/plots/traceplot"
)

func main() {
	log.SetFlags(0)
	if err := draw(); err != nil {
		log.Fatalf("the cell ran, but its trace could not be drawn (%v)", err)
	}
}

func draw() error {
	record, err := os.ReadFile("record")
	if err != nil {
		return err
	}
	picture, err := traceplot.Draw(record)
	if err != nil {
		return err
	}
	formats := display.Value(picture).Data
	formats[display.MIMETypeText] = picture.String()
	data, err := json.Marshal(formats)
	if err != nil {
		return err
	}
	return os.WriteFile("out", data, 0o644)
}
