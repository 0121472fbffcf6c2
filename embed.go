package main

import "embed"

// sources is what the kernel builds its worker and the cells' imports from,
// so that a binary works with the checkout gone.
//
//go:embed go.mod go.sum
var sources embed.FS
