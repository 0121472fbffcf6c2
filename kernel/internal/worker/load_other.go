//go:build !cgo || !unix

package worker

import (
	"errors"

	"github.com/gamebook/gamebook/kernel/internal/rt"
)

func load(string) (func(rt.Cell), error) { return nil, errors.New("this system has no plugins") }
