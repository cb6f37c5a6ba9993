package legacy

import (
	"bufio"
	"io"
	"unicode"
)

// Key is one key press. Any key but those below waits a turn.
type Key rune

// The keys.
const (
	KeyNone  Key = 0
	KeyLeft  Key = 'a'
	KeyRight Key = 'd'
	KeyQuit  Key = 'q'
)

// Input is where the player's keys come from.
type Input interface {
	// Poll returns the next key, or KeyNone. It never blocks.
	Poll() Key
}

// Keyboard is an [Input] that a goroutine feeds.
type Keyboard struct{ keys chan Key }

// NewKeyboard reads keys from r until it ends, which counts as KeyQuit.
func NewKeyboard(r io.Reader) *Keyboard {
	k := &Keyboard{keys: make(chan Key, 256)}
	go func() {
		for text := bufio.NewReader(r); ; {
			c, _, err := text.ReadRune()
			if err != nil {
				k.keys <- KeyQuit
				return
			}
			if !unicode.IsSpace(c) {
				k.keys <- Key(unicode.ToLower(c))
			}
		}
	}()
	return k
}

// Poll returns the next key, or KeyNone.
func (k *Keyboard) Poll() Key {
	select {
	case key := <-k.keys:
		return key
	default:
		return KeyNone
	}
}
