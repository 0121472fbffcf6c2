package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Locks are flock(2)s, which the system releases when their holder dies.

// Lock waits until no other kernel or goroutine holds name.
func (c *Cache) Lock(ctx context.Context, name string) (unlock func(), err error) {
	dir := filepath.Join(c.dir, locksDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, c.Explain(err)
	}
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return nil, c.Explain(err)
	}
	unlock = func() { _ = file.Close() } // never written to
	for pause := time.Millisecond; ; pause = min(2*pause, 10*time.Millisecond) {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			// Where the file system has no locks, the worst is work done twice.
			return unlock, nil
		}
		select {
		case <-ctx.Done():
			unlock()
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

// heldDir is a folder that other kernels can tell is in use.
type heldDir struct {
	path string
	lock *os.File
}

func hold(path string, how int) (*heldDir, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(dir.Fd()), how|syscall.LOCK_NB); err != nil && how == syscall.LOCK_EX {
		return nil, errors.Join(err, dir.Close())
	}
	return &heldDir{path, dir}, nil
}

func (d *heldDir) remove() error { return errors.Join(os.RemoveAll(d.path), d.lock.Close()) }

func removeUnlessHeld(path string) {
	if dir, err := hold(path, syscall.LOCK_EX); err == nil {
		_ = dir.remove() // the next start tries again
	}
}

func (c *Cache) openTemp() error {
	// Locked, or a folder could be taken for dead between its making and holding.
	unlock, err := c.Lock(context.Background(), tempDir)
	if err != nil {
		return err
	}
	defer unlock()
	root := filepath.Join(c.dir, tempDir)
	others, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, other := range others {
		removeUnlessHeld(filepath.Join(root, other.Name()))
	}
	path, err := os.MkdirTemp(root, "")
	if err != nil {
		return err
	}
	c.temp, err = hold(path, syscall.LOCK_SH)
	return err
}
