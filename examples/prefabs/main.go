// Prefabs loads a scene from JSON and XML, with one scripted component, and
// reloads it while it runs.
//
// By itself it edits a copy of its files, to show what happens. To edit them
// yourself, run it from the repository's root with
//
//	go run ./examples/prefabs -dir examples/prefabs/data
package main

import (
	"flag"
	"fmt"
	"os"
	"time"
)

const frame = time.Second / 20

func main() {
	dir := flag.String("dir", "", "run until interrupted, and reload the files that are saved in this `folder`")
	flag.Parse()
	run := demonstrate
	if *dir != "" {
		run = func() error { return play(*dir) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func play(dir string) error {
	y, err := openYard(os.DirFS(dir))
	if err != nil {
		return err
	}
	defer y.Close()
	err = y.watch(dir, func(err error) {
		fmt.Println()
		tell(err)
	})
	if err != nil {
		return err
	}
	fmt.Printf("Edit the files in %s. Ctrl+C stops.\n", dir)
	for ticks := time.Tick(frame); ; <-ticks {
		if err := y.Update(frame); err != nil {
			fmt.Printf("\n%v\n", err) // a script failed, and saving it again revives it
		}
		fmt.Printf("\r%v", y)
	}
}

func tell(reloadErr error) {
	if reloadErr != nil {
		fmt.Println("refused:", reloadErr)
	} else {
		fmt.Println("reloaded")
	}
}
