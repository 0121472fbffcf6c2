package rt

// Fmt holds the worker's own copies of fmt's commonest functions. A cell that
// uses no others need not link fmt, reflect and os again.
var Fmt struct {
	Print, Println   func(a ...any) (int, error)
	Printf           func(format string, a ...any) (int, error)
	Sprint, Sprintln func(a ...any) string
	Sprintf          func(format string, a ...any) string
	Errorf           func(format string, a ...any) error
}
