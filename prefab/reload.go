package prefab

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/herald-ec/herald/internal/seam"
	"github.com/herald-ec/herald/internal/watch"
)

var errDraft = errors.New("prefab: a draft has no files; reload the library that was loaded from them")

// Reload reads the library's files again. Later spawns use the new data, and
// live instances (see [Live]) take what has changed. If anything is wrong, the
// error is an [*Error], and the library and its instances stay as they were.
func (l *Library) Reload() error {
	if l.fsys == nil {
		return errDraft
	}
	return l.replace(readFiles(l.fsys, l.patterns, l.catalog.files))
}

func (l *Library) replace(files []*file) error {
	next, err := resolve(l.world, files)
	if err != nil {
		return err
	}
	changes := l.changesTo(next)
	l.catalog = next
	changes.apply()
	return nil
}

// Watch reloads the library whenever its files change, from now on reading
// them in dir: the folder that stands for the root of the file system given to
// [Load], which may have been an embedded copy of it.
//
// Files are read on another goroutine, and take effect through the inbox, in
// the next Update or Flush. There report, unless nil, gets the result of each
// reload: nil, or the [*Error] of an edit that was refused. Without it, that
// Update or Flush returns the error.
//
// The watch ends when the world closes, or when stop is called.
func (l *Library) Watch(dir string, report func(error)) (stop func(), err error) {
	if l.fsys == nil {
		return nil, errDraft
	}
	if report == nil {
		report = l.reportToHost
	}
	fsys, patterns, last := os.DirFS(dir), l.patterns, l.catalog.files
	var refused atomic.Bool
	var lastErr error
	read := func() (apply func()) {
		files := readFiles(fsys, patterns, last)
		changed := !slices.EqualFunc(files, last, sameFile)
		// Another file, such as a script, may have mended a refused edit.
		if last = files; !changed && !refused.Load() {
			return nil
		}
		return func() {
			err := l.replace(files)
			if refused.Store(err != nil); changed || !reflect.DeepEqual(err, lastErr) {
				report(err)
			}
			lastErr = err
		}
	}
	if stop, err = watch.Start(l.world, dir, func(string) bool { return true }, read); err != nil {
		return nil, fmt.Errorf("prefab: watching %s: %w", dir, err)
	}
	l.fsys = fsys
	return stop, nil
}

func (l *Library) reportToHost(err error) {
	if err != nil {
		seam.Of(l.world).Host.Report(err)
	}
}

func sameFile(a, b *file) bool {
	return a == b || a.text == nil && b.text == nil && slices.Equal(a.faults, b.faults)
}
