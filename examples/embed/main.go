// Embed brings Herald into a program that was written without it. It plays one
// script in the old program, in the same program on Herald, and with a new
// feature added. With -play, the keyboard takes over in the last of these.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/examples/embed/legacy"
)

const demoKeys = "dddddddddddd"

func main() {
	keys := flag.String("keys", "", "the script, a key a turn: a is left, d is right, any other waits (default "+demoKeys+", or none with -play)")
	play := flag.Bool("play", false, "read keys from the terminal once the script is over")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; give a script with -keys", flag.Arg(0))
	}
	var err error
	switch {
	case *play:
		err = playLive(*keys, os.Stdin, os.Stdout)
	case *keys == "":
		err = compare(demoKeys, os.Stdout)
	default:
		err = compare(*keys, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(keys string, out io.Writer) error {
	script := []rune(keys + string(legacy.KeyQuit))
	fmt.Fprintln(out, "== before")
	old := newBefore(&Script{script}, out)
	errs := []error{playOut(old.Game, old.turn, 0, out)}

	for _, venom := range []bool{false, true} {
		g, err := newAfter(out)
		if err != nil {
			return err
		}
		component.Add(g.hero, Script{script})
		title := "== after"
		if venom {
			g.addVenom()
			title += ", with venom"
		}
		fmt.Fprintln(out, title)
		errs = append(errs, playOut(g.Game, g.turn, 0, out))
		g.world.Close()
	}
	return errors.Join(errs...)
}

func playLive(keys string, terminal io.Reader, out io.Writer) error {
	g, err := newAfter(out)
	if err != nil {
		return err
	}
	defer g.world.Close()
	g.addVenom()
	component.Adopt(g.hero, legacy.NewKeyboard(terminal))
	component.Add(g.hero, Script{[]rune(keys)})
	fmt.Fprintln(out, "Type keys, then Enter: d walks right, a walks left, q quits.")
	return playOut(g.Game, g.turn, legacy.Tick, out)
}

// playOut is the program's own loop, which stays as it was.
func playOut(g *legacy.Game, turn func() error, pause time.Duration, out io.Writer) error {
	for !g.Player.Done() {
		if err := turn(); err != nil {
			return err
		}
		time.Sleep(pause)
	}
	fmt.Fprintln(out, g)
	return nil
}
