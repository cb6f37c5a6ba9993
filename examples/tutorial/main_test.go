package main

import "os"

func playWith(keys string) {
	in, out, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	defer func(old *os.File) { os.Stdin = old }(os.Stdin)
	os.Stdin = in
	if _, err := out.WriteString(keys); err != nil {
		panic(err)
	}
	out.Close()
	main()
}

func Example_win() {
	playWith("aaa\ndddddddddddd\n")
	// Output:
	// Type a or d to walk, then Enter. Ctrl+C quits.
	// ..$..@....^.g.$.
	// ..@.......^g..$.
	// Ouch! HP: 3
	// Ouch! HP: 2
	// Ouch! HP: 1
	// You are rich!
	// ..........^g..@.
}

func Example_lose() {
	playWith("xxxxxxxxxxxxxxxxxxxxxxxx\n")
	// Output:
	// Type a or d to walk, then Enter. Ctrl+C quits.
	// ..$..@....^.g.$.
	// Ouch! HP: 3
	// Ouch! HP: 2
	// Ouch! HP: 1
	// Ouch! HP: 0
	// You died.
	// ..$..g....^...$.
}
