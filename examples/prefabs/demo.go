package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

//go:embed data
var embedded embed.FS

// demo plays the designer, on a copy of the files.
type demo struct {
	*yard
	dir     string
	reloads int
}

func demonstrate() error {
	temp, err := os.MkdirTemp("", "herald-prefabs")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if err := os.CopyFS(temp, embedded); err != nil {
		return err
	}
	d := &demo{dir: filepath.Join(temp, "data")}
	if d.yard, err = openYard(os.DirFS(d.dir)); err != nil {
		return err
	}
	defer d.Close()
	if err := d.watch(d.dir, func(err error) { tell(err); d.reloads++ }); err != nil {
		return err
	}
	return errors.Join(
		d.run(),
		d.edit("creatures.json", `"o"}}, {"Patrol": {"speed": 2}`, `"O"}}, {"Patrol": {"speed": 4}`),
		d.run(),
		d.edit("yard.xml", `goal="east"`, `goal="eats"`),
		d.run(),
	)
}

// run draws three seconds of the game.
func (d *demo) run() error {
	for range 3 {
		for range time.Second / frame {
			if err := d.Update(frame); err != nil {
				return err
			}
		}
		fmt.Println(d.yard)
	}
	return nil
}

// edit changes a file, and waits without game time passing until it is reloaded.
func (d *demo) edit(name, from, to string) error {
	fmt.Printf("%s: %s becomes %s\n", name, from, to)
	path, before := filepath.Join(d.dir, name), d.reloads
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// Saving by rename means that a half-written file is never read.
	draft := filepath.Join(d.dir, ".draft")
	if err := os.WriteFile(draft, bytes.Replace(text, []byte(from), []byte(to), 1), 0o600); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	for end := time.Now().Add(10 * time.Second); time.Now().Before(end); time.Sleep(frame) {
		if err := d.Flush(); err != nil || d.reloads > before {
			return err
		}
	}
	return fmt.Errorf("the change to %s went unnoticed", name)
}
