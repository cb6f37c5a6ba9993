package save

import (
	"errors"
	"fmt"
	"io"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/internal/codec"
	"github.com/herald-ec/herald/internal/seam"
)

// Write saves a world as JSON. It broadcasts [Saving] first, and changes nothing
// else. If a value cannot be saved, nothing is written.
//
// Call it between frames, or from a function given to Inbox.Do. Inside a
// handler, update or loop it returns an error.
func Write(out io.Writer, w *entity.World) error {
	return failed("Write", settingsOf(w).write(out, 0))
}

// WriteSubtree is [Write] for one entity and its descendants, with the messages
// and timers that are addressed to them. Load the result with [Merge].
func WriteSubtree(out io.Writer, root entity.Entity) error {
	if !root.Alive() {
		return failed("WriteSubtree", deadRoot(root.ID()))
	}
	return failed("WriteSubtree", settingsOf(root.World()).write(out, root.ID()))
}

func deadRoot(id entity.ID) error { return fmt.Errorf("entity %v is dead", id) }

func (s *settings) write(out io.Writer, root entity.ID) error {
	text, err := s.save(root, codec.Outline)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

// save returns the save of a subtree, or of the world if root is 0.
func (s *settings) save(root entity.ID, style codec.Style) ([]byte, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	if s.recorder != nil {
		s.recorder.add(input{Op: opSaving, letter: letter{To: root}})
	}
	s.warn(root)
	if s.core.Archive().Closed() {
		return nil, entity.ErrClosed
	}
	if root != 0 && !s.world.Entity(root).Alive() {
		return nil, deadRoot(root)
	}
	doc := s.capture(root)
	const blank = `"00000000"`
	var sumAt int
	doc.Checksum.Emit = func(e *codec.Encoder) error {
		sumAt, e.Out = len(e.Out), append(e.Out, blank...)
		return nil
	}
	text, err := s.encode(nil, doc, style)
	if err != nil {
		return nil, err
	}
	copy(text[sumAt+1:], checksum(text[:sumAt], text[sumAt+len(blank):]))
	if style != codec.Outline {
		text = dropLineBreaks(text)
	}
	if text = append(text, '\n'); len(text) > s.maxSize {
		return nil, s.tooLarge()
	}
	return text, nil
}

func (s *settings) warn(root entity.ID) {
	if root == 0 {
		s.core.Archive().Warn(Saving{}, nil)
	} else {
		s.core.Archive().Warn(Saving{}, subtree(s.world.Entity(root)))
	}
}

// encode appends what p points to.
func (s *settings) encode(out []byte, p any, style codec.Style) ([]byte, error) {
	e := codec.Encoder{Out: out, Set: &s.coders, World: s.world, Limit: s.maxSize}
	err := e.EncodeValue(p, style)
	if errors.Is(err, ErrTooLarge) {
		err = s.tooLarge()
	}
	return e.Out, err
}

// dropLineBreaks is safe because a line break within a JSON string is escaped.
func dropLineBreaks(text []byte) []byte {
	kept := text[:0]
	for _, c := range text {
		if c != '\n' {
			kept = append(kept, c)
		}
	}
	return kept
}

// subtree returns root and its descendants, level by level.
func subtree(root entity.Entity) []uint64 {
	w, members := root.World(), []uint64{uint64(root.ID())}
	for i := 0; i < len(members); i++ {
		members = appendChildren(members, w, members[i])
	}
	return members
}

func appendChildren[ID ~uint64](list []ID, w *entity.World, parent uint64) []ID {
	if slot := seam.Of(w).Slots.Living(parent); slot != nil && slot.Has(seam.InTree) {
		for child := range w.Entity(entity.ID(parent)).Children() {
			list = append(list, ID(child.ID()))
		}
	}
	return list
}
