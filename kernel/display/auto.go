package display

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"reflect"
)

// A value shows itself by implementing one or more of these.
type (
	Renderer       interface{ Render() Data }
	SimpleRenderer interface{ SimpleRender() MIMEMap }
	HTMLer         interface{ HTML() string }
	JavaScripter   interface{ JavaScript() string }
	JPEGer         interface{ JPEG() []byte }
	JSONer         interface{ JSON() map[string]any }
	Latexer        interface{ Latex() string }
	Markdowner     interface{ Markdown() string }
	PDFer          interface{ PDF() []byte }
	PNGer          interface{ PNG() []byte }
	SVGer          interface{ SVG() string }
)

// Auto is [Any] with the MIME type guessed. A [Data], an image.Image, a gonum
// *plot.Plot and a value with a method Render, SimpleRender, HTML, JavaScript,
// JPEG, JSON, Latex, Markdown, PDF, PNG or SVG show themselves.
func Auto(value any) Data { return Any("", value) }

// Value shows a value as it would be shown at the end of a cell: by itself if
// it can, else as fmt.Println would, cut short if very long.
func Value(value any) Data {
	if data, ok := selfRendered(value); ok {
		return data
	}
	return plain(value)
}

func selfRendered(value any) (Data, bool) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return Data{}, false
	}
	switch v := value.(type) {
	case Data:
		return v, true
	case *Data:
		return *v, true
	case Renderer:
		return v.Render(), true
	case SimpleRenderer:
		return Data{Data: v.SimpleRender()}, true
	}
	if formats := formatsOf(value); len(formats) > 0 {
		formats[MIMETypeText] = caption(value)
		return Data{Data: formats}, true
	}
	if img, ok := value.(image.Image); ok {
		return Image(img), true
	}
	return gonumPlot(value)
}

func formatsOf(value any) MIMEMap {
	formats := MIMEMap{}
	addFormat(formats, MIMETypeHTML, value, HTMLer.HTML)
	addFormat(formats, MIMETypeJavaScript, value, JavaScripter.JavaScript)
	addFormat(formats, MIMETypeJPEG, value, JPEGer.JPEG)
	addFormat(formats, MIMETypeJSON, value, JSONer.JSON)
	addFormat(formats, MIMETypeLatex, value, Latexer.Latex)
	addFormat(formats, MIMETypeMarkdown, value, Markdowner.Markdown)
	addFormat(formats, MIMETypePDF, value, PDFer.PDF)
	addFormat(formats, MIMETypePNG, value, PNGer.PNG)
	addFormat(formats, MIMETypeSVG, value, SVGer.SVG)
	// JupyterLab prefers JSON to everything, so an export method of that name
	// must not hide a table's HTML.
	if v, ok := value.(interface{ JSON() string }); ok && len(formats) == 0 {
		formats[MIMETypeJSON] = v.JSON()
	}
	return formats
}

func addFormat[I, Content any](formats MIMEMap, mimeType string, value any, method func(I) Content) {
	if v, ok := value.(I); ok {
		formats[mimeType] = method(v)
	}
}

// caption is the plain text beside a rich value. Its fields would be a dump of
// addresses that changes from run to run.
func caption(value any) string {
	switch value.(type) {
	case fmt.Stringer, error:
		return plainText(value)
	}
	return fmt.Sprintf("[%T]", value)
}

// gonumPlot draws a *plot.Plot by reflection, as importing gonum/plot would
// link it into every cell that displays anything.
func gonumPlot(value any) (Data, bool) {
	const widthPoints, heightPoints = 6.5 * 72, 4 * 72

	t := reflect.TypeOf(value)
	if t == nil || t.Kind() != reflect.Pointer || t.Elem().PkgPath() != "gonum.org/v1/plot" || t.Elem().Name() != "Plot" {
		return Data{}, false
	}
	writerTo := reflect.ValueOf(value).MethodByName("WriterTo")
	length := writerTo.Type().In(0)
	results := writerTo.Call([]reflect.Value{
		reflect.ValueOf(widthPoints).Convert(length),
		reflect.ValueOf(heightPoints).Convert(length),
		reflect.ValueOf("svg"),
	})
	var svg bytes.Buffer
	err, _ := results[1].Interface().(error)
	if err == nil {
		_, err = results[0].Interface().(io.WriterTo).WriteTo(&svg)
	}
	if err != nil {
		return problem("cannot draw the plot", err), true
	}
	return SVG(svg.String()), true
}
